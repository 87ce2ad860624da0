#include "window/requests.h"

#include "window/hand.h"

#include <math.h>

enum { MOST_UNDO_STEPS = 100 };

// Only the recipe is kept: following it again is quick, and holds no memory meanwhile.
typedef struct {
    Recipe recipe;
    double playhead;
    Run *earlier;
} UndoStep;

static void undo_step_clear(void *data)
{
    UndoStep *step = data;
    recipe_clear(&step->recipe);
    g_clear_pointer(&step->earlier, run_unref);
}

static void work_on(void *study, G_GNUC_UNUSED void *unused)
{
    study_work(study);
    study_unref(study);
}

static void abandon(Sheet *sheet)
{
    g_clear_pointer(&sheet->study, study_abandon);
    sheet_clear(sheet);
}

static Sheet *request(App *app, const Recipe *recipe, Page page, const Study *base)
{
    Study *study = study_new(recipe, page, app->options, base);
    abandon(&app->pending);
    app->pending = (Sheet){.study = study, .cut = recipe->kmeans.k};
    app->play_pending = app->playing || !app->options->paused;
    app->undoing = false;
    app->requested_at = app->now;
    app->stale = true;
    g_thread_pool_push(app->workers, study_ref(study), NULL);
    return &app->pending;
}

void requests_init(App *app)
{
    app->workers = g_thread_pool_new(work_on, NULL, -1, FALSE, NULL);
    app->undo = g_array_new(FALSE, FALSE, sizeof(UndoStep));
    g_array_set_clear_func(app->undo, undo_step_clear);
    request(app, app->options->recipe, app->options->page, NULL);
}

void requests_clear(App *app)
{
    abandon(&app->pending);
    abandon(&app->sheet);
    for (size_t page = 0; page < PAGE_COUNT; page++)
        abandon(&app->parked[page]);
    g_thread_pool_free(app->workers, FALSE, TRUE);
    g_array_unref(app->undo);
}

Sheet *app_request(App *app, const Recipe *recipe, Page page)
{
    const Study *shown = app->sheet.study;
    return request(app, recipe, page, shown && shown->recipe.path == recipe->path ? shown : NULL);
}

void app_cancel_request(App *app)
{
    abandon(&app->pending);
    hand_clear(&app->hand);
    if (app->grip == GRIP_CENTRE)
        app->grip = GRIP_NONE;
}

static const Study *newest_study(const App *app)
{
    return app->pending.study ? app->pending.study : app->sheet.study;
}

Recipe app_recipe(const App *app)
{
    return recipe_copy(&newest_study(app)->recipe);
}

Page app_page(const App *app)
{
    return newest_study(app)->page;
}

void app_forget_start(const App *app, Recipe *recipe)
{
    g_clear_pointer(&recipe->kmeans.initial_rows, g_array_unref);
    g_clear_pointer(&recipe->kmeans.moves, g_ptr_array_unref);
    recipe->kmeans.init = app->options->recipe->kmeans.init;
    recipe->kmeans.restarts = app->options->recipe->kmeans.restarts;
    recipe->kmeans.best = false;
    recipe->centres_path = NULL;
    recipe->start_from_tree = false;
}

void app_open_file(App *app, const char *path)
{
    // What named the old file's columns and rows means nothing in the new one.
    g_auto(Recipe) recipe = app_recipe(app);
    app_forget_start(app, &recipe);
    recipe.path = g_intern_string(path);
    recipe.table = (TableOptions){0};
    recipe.dataset.features = NULL;
    request(app, &recipe, app_page(app), NULL);
}

void app_undo(App *app)
{
    guint taken = app->pending.study && app->undoing;
    if (app->undo->len <= taken) {
        app_notify(app, "Nothing to undo");
        return;
    }
    g_array_set_size(app->undo, app->undo->len - taken);
    const UndoStep *step = &g_array_index(app->undo, UndoStep, app->undo->len - 1);
    Sheet *sheet = app_request(app, &step->recipe, PAGE_KMEANS);
    sheet->playhead = step->playhead;
    sheet->earlier = step->earlier ? run_ref(step->earlier) : NULL;
    app->play_pending = false;
    app->undoing = true;
}

static void remember(App *app, const Sheet *sheet)
{
    if (app->undo->len == MOST_UNDO_STEPS)
        g_array_remove_index(app->undo, 0);
    UndoStep step = {recipe_copy(&sheet->study->recipe), fmax(sheet->playhead, PLAYHEAD_SEEDED),
                     sheet->earlier ? run_ref(sheet->earlier) : NULL};
    g_array_append_val(app->undo, step);
}

// Puts `next` on screen, which takes its references. The view carries over.
static void show(App *app, Sheet next)
{
    next.view = app->sheet.view;
    next.view.only_cluster = app->sheet.study ? 0 : next.view.only_cluster;
    if (app->sheet.study) {
        Sheet *place = &app->parked[app->sheet.study->page];
        abandon(place);
        *place = app->sheet;
    }
    abandon(&app->parked[next.study->page]);
    app->sheet = next;

    hand_clear(&app->hand);
    if (app->grip != GRIP_ORBIT && app->grip != GRIP_PAN)
        app->grip = GRIP_NONE;
    app_pause(app);
    app->stale = true;
}

bool app_unpark(App *app, Page page)
{
    Sheet parked = app->parked[page];
    if (!parked.study || parked.study->plot != app->sheet.study->plot)
        return false;
    // The tree follows a k that was chosen since.
    size_t k = app->sheet.study->recipe.kmeans.k;
    if (page == PAGE_TREE && app->sheet.study->page == PAGE_KMEANS &&
        k != parked.study->recipe.kmeans.k)
        parked.cut = k;
    app->parked[page] = (Sheet){0};
    abandon(&app->pending);
    show(app, parked);
    return true;
}

static void tell_notices(App *app, const GPtrArray *notices, bool on_screen)
{
    for (guint i = 0; i < notices->len; i++)
        app->options->notice(notices->pdata[i]);
    if (on_screen && notices->len > 0)
        app_notify(app, "%s", (const char *)notices->pdata[0]);
}

// What follows from new data: its notices are told, and what belonged to the old data goes.
static void meet_data(App *app, const Study *study)
{
    const Study *old = app->sheet.study;
    if (!old || old->table != study->table) {
        tell_notices(app, study->table->notices, old != NULL);
        g_array_set_size(app->undo, 0);
        if (app->overlay == OVERLAY_PICKER)
            app->overlay = OVERLAY_NONE;
    }
    if (!old || old->plot != study->plot)
        tell_notices(app, study->plot->space->dataset->notices, false);
    if (old && old->plot != study->plot)
        app->sheet.view.camera = app->options->view.camera;
}

static void adopt_pending(App *app)
{
    Sheet next = app->pending;
    app->pending = (Sheet){0};
    bool on_kmeans = app->sheet.study && app->sheet.study->page == PAGE_KMEANS;
    const Sheet *replaced = on_kmeans ? &app->sheet : &app->parked[PAGE_KMEANS];
    if (app->undoing)
        g_array_set_size(app->undo, app->undo->len - 1);
    else if (next.study->page == PAGE_KMEANS && replaced->study &&
             replaced->study->table == next.study->table)
        remember(app, replaced);
    if (!app->undoing && app->sheet.study && app->sheet.study->plot != next.study->plot)
        g_clear_pointer(&next.earlier, run_unref);
    meet_data(app, next.study);
    show(app, next);

    Sheet *sheet = &app->sheet;
    if (page_kind(sheet)->settle)
        page_kind(sheet)->settle(sheet, app->play_pending);
    app->playing = app->play_pending && sheet->playhead < (double)page_kind(sheet)->length(sheet);
    app->spinning = app->playing && sheet->view.turning;
}

void requests_poll(App *app)
{
    Study *pending = app->pending.study;
    if (pending && pending->stage == STUDY_FAILED) {
        if (app->sheet.study)
            app_alarm(app, pending->error);
        else
            app->failure = g_steal_pointer(&pending->error);
        app_cancel_request(app);
    } else if (pending && study_has_reached(pending, app->pending.playhead)) {
        adopt_pending(app);
    }

    Study *shown = app->sheet.study;
    if (shown && shown->stage == STUDY_FAILED && shown->error) {
        app_alarm(app, shown->error);
        g_clear_error(&shown->error);
    }
}
