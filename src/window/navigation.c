#include "window/navigation.h"

#include "report/console.h"
#include "util/system.h"
#include "window/dialogs/dialogs.h"
#include "window/paint/painting.h"

#include <math.h>

static void work_on(void *computation, G_GNUC_UNUSED void *unused)
{
    computation_work(computation);
}

Frame *navigation_request(App *app, const Recipe *recipe, PageId page)
{
    Recipe savable = *recipe; // any table may come to be saved with its clusters
    savable.source.options.keep_original = true;
    savable.method = page_method(page, recipe);
    TaskOptions options = app->task_options;
    options.choose = pages[page]->adapt != NULL;
    Computation *computation =
        computation_new(&savable, pages[page]->task, &options, app->shown.computation,
                        pages[page]->paints ? painting_axes(app, recipe) : NULL);
    computation->own_method = recipe->method;
    page_state_clear(&app->pending);
    app->pending =
        (PageState){.page = page, .computation = computation, .frame.k = recipe->options.k};
    app->play_pending = app->playing || !app->options->paused;
    app->undo.travel = 0;
    app->amending = false;
    app->requested_at = app->now;
    app->stale = true;
    g_thread_pool_push(app->workers, computation_ref(computation), NULL);
    return &app->pending.frame;
}

Frame *navigation_branch(App *app, const Recipe *recipe)
{
    const Scene *scene = app_scene(app);
    Frame *next = navigation_request(app, recipe, PAGE_RUN);
    if (scene->analysis->recipe.method == recipe->method && scene->type->curves)
        next->earlier = scene->type->curves(scene);
    return next;
}

// The same page again, with its tree cut where it is now.
static Frame *request_again(App *app, const Recipe *recipe)
{
    size_t k = navigation_cuts(app) && recipe->method == app->shown.computation->own_method
                   ? navigation_k(app)
                   : recipe->options.k;
    Frame *next = navigation_request(app, recipe, navigation_page(app));
    next->k = k;
    return next;
}

void navigation_revise(App *app, const Recipe *recipe, double playhead)
{
    request_again(app, recipe)->playhead = playhead;
    app->play_pending = false;
}

void navigation_prepare_anew(App *app, Recipe *recipe)
{
    navigation_forget_start(app, recipe);
    request_again(app, recipe);
}

void navigation_init(App *app)
{
    Start first = app->options->recipe->options.start;
    app->usual_start = start_is_random(first) ? first.kind : START_RANDOM;
    app->workers = g_thread_pool_new(work_on, NULL, -1, FALSE, NULL);
    app->task_options = app->options->task_options;
    undo_init(&app->undo);
    Frame *frame = navigation_request(app, app->options->recipe, app->options->page);
    frame->playhead = app->options->view.intro ? -INFINITY : 0;
}

void navigation_clear(App *app)
{
    page_state_clear(&app->pending);
    page_state_clear(&app->shown);
    for (size_t page = 0; page < PAGE_COUNT; page++)
        page_state_clear(&app->parked[page]);
    g_thread_pool_free(app->workers, FALSE, TRUE);
    g_array_unref(app->undo.steps);
}

static void end_drag(App *app)
{
    drag_clear(&app->shown.frame.drag);
    if (app->grip == GRIP_TIMELINE || app->grip == GRIP_SCENE)
        app->grip = GRIP_NONE;
}

void navigation_cancel_request(App *app)
{
    page_state_clear(&app->pending);
    end_drag(app);
}

static const PageState *newest(const App *app)
{
    return app->pending.computation ? &app->pending : &app->shown;
}

Recipe navigation_recipe(const App *app)
{
    return computation_recipe(newest(app)->computation);
}

Recipe navigation_recipe_with_k(const App *app)
{
    Recipe recipe = navigation_recipe(app);
    if (recipe.options.k == 0)
        recipe.options.k = MAX(navigation_k(app), USUAL_K);
    return recipe;
}

PageId navigation_page(const App *app)
{
    return newest(app)->page;
}

bool navigation_cuts(const App *app)
{
    return app_scene(app) && app_scene(app)->type->cuts && !newest(app)->computation->task &&
           newest(app)->computation->analysis->recipe.method ==
               app_scene(app)->analysis->recipe.method;
}

size_t navigation_k(const App *app)
{
    size_t k = navigation_cuts(app) ? app->shown.frame.k : newest(app)->frame.k;
    return k > 0 ? k : USUAL_K;
}

void navigation_forget_start(const App *app, Recipe *recipe)
{
    const MethodOptions *first = &app->options->recipe->options;
    MethodOptions *options = &recipe->options;
    method_options_set_start(options, (Start){.kind = app->usual_start});
    g_clear_pointer(&options->moves, g_ptr_array_unref);
    options->restarts = first->restarts;
    options->best = false;
    options->eps = NAN; // a distance in one space says nothing about another
}

void navigation_open(App *app, Source source, size_t k)
{
    // What named the old file's columns and rows means nothing in the new one.
    g_auto(Recipe) recipe = navigation_recipe(app);
    navigation_forget_start(app, &recipe);
    g_clear_pointer(&recipe.source.table, table_unref);
    recipe.source = source;
    recipe.dataset.features = recipe.dataset.rows = NULL;
    // Nor does its scale, which may be an empty plot's and nobody's choice.
    const SpaceOptions *first = &app->options->recipe->space;
    recipe.space.scale = first->scale;
    recipe.space.distance = first->distance;
    recipe.space.log = g_strcmp0(first->log, "auto") == 0 ? "auto" : "none";
    if (pages[navigation_page(app)]->adapt)
        pages[navigation_page(app)]->adapt(&recipe);
    recipe.options.k = k > 0 ? k : recipe.options.k;
    navigation_request(app, &recipe, navigation_page(app));
}

void navigation_open_file(App *app, const char *path)
{
    navigation_open(app, (Source){.path = g_intern_string(path)}, 0);
}

// Puts `next` on screen, which takes its references. The view carries over.
static void show(App *app, PageState next)
{
    end_drag(app);
    if (list_is_open(app, &finder_list))
        app->overlay = OVERLAY_NONE;
    next.frame.view = app->shown.frame.view;
    if (app->shown.computation) {
        next.frame.view.only_cluster = 0;
        page_state_clear(&app->parked[app->shown.page]);
        app->parked[app->shown.page] = app->shown;
    }
    page_state_clear(&app->parked[next.page]);
    app->shown = next;
    app_pause(app);
    app->turning = (Turning){0};
    app->stale = true;
}

// A page that prepares the rows in its own way has only the dataset in common with the others.
static bool shows_same_data(const PageState *one, const PageState *other)
{
    if (pages[one->page]->adapt || pages[other->page]->adapt)
        return one->frame.scene->analysis->dataset == other->frame.scene->analysis->dataset;
    return one->frame.scene->plot == other->frame.scene->plot;
}

// Brings back a page as it was left, if it still shows the same data.
static bool unpark(App *app, PageId page)
{
    PageState parked = app->parked[page];
    const Scene *scene = parked.frame.scene;
    bool comes_back = page == PAGE_RUN && app->shown.came_from_run;
    if (!scene || !(comes_back || shows_same_data(&parked, &app->shown)) ||
        parked.computation->own_method != app->shown.computation->own_method)
        return false;
    // A cut follows a k that was chosen since, and a comparison is made again.
    size_t k = app->shown.computation->analysis->recipe.options.k;
    if (pages[page]->follows_k && k != parked.frame.k)
        return false;
    if (scene->type->cuts && k != scene->analysis->recipe.options.k && k > 0)
        parked.frame.k = MIN(k, scene->plot->rows);
    app->parked[page] = (PageState){0};
    page_state_clear(&app->pending);
    show(app, parked);
    return true;
}

void navigation_turn(App *app, PageId page)
{
    if (page == app->shown.page) {
        navigation_cancel_request(app);
    } else if (!unpark(app, page)) {
        bool came_from_run = newest(app)->came_from_run ||
                             (app->shown.page == PAGE_RUN && !app->pending.computation);
        g_auto(Recipe) recipe = navigation_recipe_with_k(app);
        if (pages[page]->adapt) {
            navigation_forget_start(app, &recipe);
            pages[page]->adapt(&recipe);
        }
        navigation_request(app, &recipe, page);
        app->pending.came_from_run = came_from_run;
    }
}

// Prints the notices, and adds them to `all` unless that is NULL.
static void tell_notices(const GPtrArray *notices, GString *all)
{
    for (guint i = 0; i < notices->len; i++) {
        const char *notice = notices->pdata[i];
        console_notice("%s", notice);
        g_autofree char *plain = message_without_options(notice);
        if (all)
            g_string_append_printf(all, "%s%s", all->len > 0 ? " · " : "", plain);
    }
}

// What follows from new data: its notices are told, and what belonged to the old data goes.
static void change_data(App *app, const Computation *next)
{
    const Scene *scene = next->scene;
    const Scene *old = app_scene(app);
    bool new_table = !old || old->analysis->table != scene->analysis->table;
    g_autoptr(GString) guesses = g_string_new("");
    if (new_table) {
        tell_notices(scene->analysis->table->notices, guesses);
        if (old)
            undo_release_if_large(&app->undo, old->analysis->table);
        if (list_is_open(app, &picker_list))
            app->overlay = OVERLAY_NONE;
    }
    if (!old || old->plot != scene->plot) {
        tell_notices(scene->analysis->dataset->notices, guesses);
        tell_notices(scene->plot->space->notices, NULL);
    }
    // Whoever named the file at a terminal reads them there.
    if (new_table && guesses->len > 0 && !app->amending && (old || system_started_from_icon()))
        app_notify(app, "%s", guesses->str);
    const Computation *shown = app->shown.computation;
    bool same_axes = shown && next->axes && (next->axes == shown->axes || painting_is_blank(app));
    if (old && old->plot != scene->plot && !same_axes) {
        app->shown.frame.view.camera = app->options->view.camera;
        app->shown.frame.view.camera_given = app->options->view.camera_given;
    }
}

static void adopt_pending(App *app)
{
    PageState next = app->pending;
    app->pending = (PageState){0};
    const Scene *scene = next.frame.scene = scene_ref(next.computation->scene);
    const PageState *replaced =
        app->shown.page == next.page ? &app->shown : &app->parked[next.page];
    if (pages[next.page]->undoable && replaced->computation && !app->amending)
        undo_move_on(&app->undo, replaced);
    if (app->undo.travel == 0 && app_scene(app) && app_scene(app)->plot != scene->plot)
        g_clear_pointer(&next.frame.earlier, g_array_unref);
    bool same_plot = app_scene(app) && app_scene(app)->plot == scene->plot;
    change_data(app, next.computation);
    show(app, next);

    Frame *frame = &app->shown.frame;
    Camera camera = frame->view.camera;
    frame_open(frame, app->play_pending);
    // From where it was, the camera will glide.
    if (same_plot)
        frame->view.camera = camera;
    app->playing = app->play_pending && frame->playhead < (double)scene_length(scene);
    app->spinning = app->playing && frame->view.turning;
}

void navigation_poll(App *app)
{
    Computation *pending = app->pending.computation;
    if (pending && computation_has_failed(pending)) {
        if (app->shown.computation)
            app_alarm(app, pending->error);
        else
            app->failure = g_steal_pointer(&pending->error);
        navigation_cancel_request(app);
    } else if (pending && computation_has_reached(pending, app->pending.frame.playhead)) {
        adopt_pending(app);
    }

    Computation *shown = app->shown.computation;
    if (shown && computation_has_failed(shown)) {
        app_alarm(app, shown->error);
        g_clear_error(&shown->error);
    }
}
