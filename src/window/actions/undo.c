#include "window/actions.h"

#include "window/navigation.h"
#include "window/paint/painting.h"

#include <math.h>

enum { MOST_UNDO_STEPS = 100, MOST_CELLS_KEPT = 1000000 };

// No result is kept: following the recipe again is quick, and holds no memory meanwhile.
typedef struct {
    Recipe recipe;
    PageId page;
    double playhead;
    GArray *earlier;
} UndoStep;

static void undo_step_clear(void *data)
{
    UndoStep *step = data;
    recipe_clear(&step->recipe);
    g_clear_pointer(&step->earlier, g_array_unref);
}

GArray *undo_list_new(void)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(UndoStep));
    g_array_set_clear_func(list, undo_step_clear);
    return list;
}

void act_undo(App *app, G_GNUC_UNUSED int unused)
{
    if (painting_is_blank(app)) {
        painting_undo_blank(app);
        return;
    }
    // A step stays in the list until it is shown, so one that is on its way is dropped here.
    guint taken = app->pending.computation && app->undoing;
    if (app->undo->len <= taken) {
        app_notify(app, "Nothing to undo");
        return;
    }
    g_array_set_size(app->undo, app->undo->len - taken);
    const UndoStep *step = &g_array_index(app->undo, UndoStep, app->undo->len - 1);
    Frame *frame = navigation_request(app, &step->recipe, step->page);
    frame->playhead = step->playhead;
    frame->earlier = step->earlier ? g_array_ref(step->earlier) : NULL;
    app->play_pending = false;
    app->undoing = true;
}

void undo_remember(App *app, const PageState *state)
{
    const Frame *frame = &state->frame;
    if (app->undo->len == MOST_UNDO_STEPS)
        g_array_remove_index(app->undo, 0);
    UndoStep step = {
        .recipe = analysis_recipe(frame->scene->analysis),
        .page = state->page,
        .playhead = fmax(frame->playhead, frame->scene->type->earliest),
        .earlier = frame->earlier ? g_array_ref(frame->earlier) : NULL,
    };
    g_array_append_val(app->undo, step);
}

void undo_forget_if_large(App *app, const Table *table)
{
    for (guint i = app->undo->len; i-- > 0 && matrix_size(table->values) > MOST_CELLS_KEPT;)
        if (g_array_index(app->undo, UndoStep, i).recipe.source.table == table)
            g_array_remove_index(app->undo, i);
}
