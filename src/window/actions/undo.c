// The recipes that have been shown, which undo and redo ask for again.
#include "window/actions.h"
#include "window/navigation.h"
#include "window/paint/painting.h"

enum { MOST_STEPS = 100, MOST_CELLS_KEPT = 1000000 };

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

GArray *undo_steps_new(void)
{
    GArray *steps = g_array_new(FALSE, TRUE, sizeof(UndoStep));
    g_array_set_clear_func(steps, undo_step_clear);
    return g_array_set_size(steps, 1);
}

void act_undo(App *app, int direction)
{
    if (painting_is_blank(app) && direction < 0) {
        painting_undo_blank(app);
        return;
    }
    int travel = (app->pending.computation ? app->undo.travel : 0) + direction;
    int place = app->undo.present + travel;
    if (place < 0 || place >= (int)app->undo.steps->len || painting_is_blank(app)) {
        app_notify(app, "Nothing to %s", direction < 0 ? "undo" : "redo");
    } else if (travel == 0) {
        navigation_cancel_request(app);
    } else {
        const UndoStep *step = &g_array_index(app->undo.steps, UndoStep, place);
        Frame *frame = navigation_request(app, &step->recipe, step->page);
        frame->playhead = step->playhead;
        frame->earlier = step->earlier ? g_array_ref(step->earlier) : NULL;
        app->play_pending = false;
        app->undo.travel = travel;
    }
}

void undo_move_on(UndoList *undo, const PageState *left)
{
    const Frame *frame = &left->frame;
    UndoStep *step = &g_array_index(undo->steps, UndoStep, undo->present);
    undo_step_clear(step);
    *step = (UndoStep){
        .recipe = page_state_recipe(left),
        .page = left->page,
        .playhead = fmax(frame->playhead, scene_earliest(frame->scene)),
        .earlier = frame->earlier ? g_array_ref(frame->earlier) : NULL,
    };
    if (undo->travel != 0) {
        undo->present += undo->travel;
        return;
    }
    g_array_set_size(undo->steps, (guint)undo->present + 1);
    if (undo->present == MOST_STEPS)
        g_array_remove_index(undo->steps, 0);
    undo->present = (int)undo->steps->len;
    g_array_set_size(undo->steps, undo->steps->len + 1);
}

void undo_release_if_large(UndoList *undo, const Table *table)
{
    for (guint i = 0; i < undo->steps->len && matrix_size(table->values) > MOST_CELLS_KEPT; i++) {
        Source *source = &g_array_index(undo->steps, UndoStep, i).recipe.source;
        if (source->table == table && source->path &&
            g_file_test(source->path, G_FILE_TEST_IS_REGULAR))
            g_clear_pointer(&source->table, table_unref);
    }
}
