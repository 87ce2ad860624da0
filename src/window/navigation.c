#include "window/navigation.h"

#include "report/console.h"
#include "scene/tree/picture.h"
#include "util/system.h"
#include "window/dialogs/dialogs.h"
#include "window/paint/painting.h"

static Frame *start(App *app, Analysis *analysis, PageId page, bool chooses)
{
    // What the command line fixed holds only for its own choice.
    TaskOptions options = app->task_options;
    bool by_direction = analysis->recipe.space.distance != DISTANCE_EUCLIDEAN;
    if (chooses && app_scene(app))
        options = (TaskOptions){.as_run = true, .kept = by_direction ? KEEP_SCALE : 0};
    options.choose = chooses;
    Computation *computation = computation_start(
        app->workers, analysis, pages[page].task, &options, app->shown.computation,
        page == PAGE_RUN ? painting_axes(app, &analysis->recipe) : NULL);
    page_state_clear(&app->pending);
    app->pending = (PageState){
        .page = page, .computation = computation, .frame.k = analysis->recipe.options.k};
    app->play_pending = app->playing || !app->options->paused;
    app->undo.travel = 0;
    app->request = REQUEST_CHANGE;
    app->requested_at = app->now;
    app->stale = true;
    return &app->pending.frame;
}

static Frame *start_recipe(App *app, const Recipe *recipe, PageId page, bool chooses)
{
    Recipe own = *recipe;
    own.source.options.keep_original = true; // any table may come to be saved with its clusters
    own.options.among_trials = false;        // not even if a tile gave it: no command can say so
    g_autoptr(Analysis) analysis =
        analysis_new(&own, true, app_scene(app) ? app_scene(app)->analysis : NULL);
    return start(app, analysis, page, chooses);
}

Frame *navigation_request(App *app, const Recipe *recipe, PageId page)
{
    return start_recipe(app, recipe, page, false);
}

Frame *navigation_change(App *app, const Recipe *recipe)
{
    return navigation_request(app, recipe, navigation_page(app));
}

Frame *navigation_branch(App *app, const Recipe *recipe)
{
    const Scene *scene = app_scene(app);
    Frame *next = navigation_change(app, recipe);
    if (scene->type == scene_type_of(pages[app->pending.page].task, recipe->method) &&
        scene->type->curves)
        next->earlier = scene->type->curves(scene);
    return next;
}

void navigation_revise(App *app, const Recipe *recipe, double playhead)
{
    navigation_change(app, recipe)->playhead = playhead;
    app->play_pending = false;
}

void navigation_prepare_anew(App *app, Recipe *recipe)
{
    navigation_forget_start(app, recipe);
    navigation_change(app, recipe);
}

void navigation_choose(App *app, const Recipe *open)
{
    start_recipe(app, open, PAGE_RESULT, true);
}

void navigation_begin(App *app)
{
    const WindowOptions *options = app->options;
    Frame *frame = start_recipe(app, options->recipe, options->page, options->task_options.choose);
    frame->playhead = options->view.intro ? -INFINITY : 0;
}

void navigation_forget_parked(App *app)
{
    for (size_t page = 0; page < PAGE_COUNT; page++)
        page_state_clear(&app->parked[page]);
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

// One that is still being chosen is no recipe to go on from.
static bool is_changing(const App *app)
{
    const Computation *pending = app->pending.computation;
    return pending && app->request != REQUEST_VIEW && !pending->task_options.choose;
}

Recipe navigation_recipe(const App *app)
{
    return page_state_recipe(is_changing(app) ? &app->pending : &app->shown);
}

PageId navigation_page(const App *app)
{
    return app->pending.computation ? app->pending.page : app->shown.page;
}

unsigned navigation_uses(const App *app)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    const Task *task = pages[navigation_page(app)].task;
    return recipe.method->uses | task_uses(task, &recipe, &app->task_options);
}

bool navigation_cuts(const App *app)
{
    return scene_cuts(app_scene(app)) && !app->pending.computation;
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
    recipe->by_size = false;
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

void navigation_turn(App *app, PageId page)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    if (is_changing(app)) {
        int travel = app->undo.travel;
        navigation_request(app, &recipe, page);
        app->undo.travel = travel;
        return;
    }
    navigation_cancel_request(app);
    if (page == app->shown.page)
        return;
    // Only a tree's cut can have changed since a page was left.
    PageState parked = app->parked[page];
    if (parked.computation && (!scene_cuts(app_scene(app)) || parked.frame.k == recipe.options.k)) {
        app->parked[page] = (PageState){0};
        show(app, parked);
        return;
    }
    Analysis *shown = app_scene(app)->analysis;
    if (shown->stage == STAGE_DONE && shown->recipe.options.k == recipe.options.k)
        start(app, shown, page, false);
    else
        navigation_request(app, &recipe, page);
    app->request = REQUEST_VIEW;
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
    if (!old || old->analysis->fit.space != scene->analysis->fit.space) {
        tell_notices(scene->analysis->dataset->notices, guesses);
        tell_notices(scene->analysis->fit.space->notices, NULL);
    }
    // Whoever named the file at a terminal reads them there.
    if (new_table && guesses->len > 0 && app->request != REQUEST_AMENDMENT &&
        (old || system_started_from_icon()))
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
    if (app->shown.computation && app->request == REQUEST_CHANGE)
        undo_move_on(&app->undo, &app->shown);
    if (!(scene->analysis->recipe.method->has & HAS_EVERY_K))
        app->before_tree = scene->analysis->recipe.method;
    bool same_plot = app_scene(app) && app_scene(app)->plot == scene->plot;
    if (app->undo.travel == 0 && !same_plot)
        g_clear_pointer(&next.frame.earlier, g_array_unref);
    if (same_plot && scene_cuts(scene) && scene_cuts(app_scene(app)) && !next.frame.earlier &&
        next.frame.k == app->shown.frame.k)
        next.frame.earlier = tree_frame_inherit(&next.frame, &app->shown.frame);
    change_data(app, next.computation);
    show(app, next);
    if (app->request != REQUEST_VIEW)
        navigation_forget_parked(app);

    Frame *frame = &app->shown.frame;
    Camera camera = frame->view.camera;
    frame_open(frame, app->play_pending);
    // From where it was, the camera will glide.
    if (same_plot)
        frame->view.camera = camera;
    app->playing = app->play_pending && frame->playhead < (double)scene_length(scene);
    app->spinning = app->playing && frame->view.turning;
}

// Without a terminal to give an option at, even the first file is offered its remedies, over the
// usual data.
static void refuse_pending(App *app)
{
    page_state_clear(&app->refused);
    app->refused = app->pending;
    app->pending = (PageState){0};
    end_drag(app);
    Computation *refused = app->refused.computation;
    bool remediable = error_remedies(refused->error)->option;
    if (!app->shown.computation && !(remediable && system_started_from_icon())) {
        app->failure = g_steal_pointer(&refused->error);
    } else if (remediable) {
        app->overlay = OVERLAY_REMEDY;
        g_auto(Recipe) usual = recipe_default();
        if (!app->shown.computation)
            navigation_request(app, &usual, PAGE_RUN);
    } else {
        const Analysis *analysis = refused->analysis;
        if (analysis->recipe.source.text && analysis->stage == STAGE_READ)
            g_prefix_error(&refused->error,
                           "Copy some cells of numbers, and paste again. In what was pasted, ");
        app_alarm(app, refused->error);
        page_state_clear(&app->refused);
        app->overlay = app->overlay == OVERLAY_REMEDY ? OVERLAY_NONE : app->overlay;
    }
}

void navigation_poll(App *app)
{
    Computation *pending = app->pending.computation;
    if (pending && computation_has_failed(pending))
        refuse_pending(app);
    else if (pending && computation_has_reached(pending, app->pending.frame.playhead))
        adopt_pending(app);

    Computation *shown = app->shown.computation;
    if (shown && computation_has_failed(shown)) {
        app_alarm(app, shown->error);
        g_clear_error(&shown->error);
    }
}
