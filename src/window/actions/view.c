#include "window/actions.h"
#include "window/dialogs/dialogs.h"
#include "window/navigation.h"
#include "window/paint/painting.h"

static bool *view_switch(View *view, int showing)
{
    bool *const switches[] = {
        [SHOW_CLASSES] = &view->by_class,  [SHOW_SPOKES] = &view->spokes,
        [SHOW_TRAILS] = &view->trails,     [SHOW_LOADINGS] = &view->loadings,
        [SHOW_STRETCHED] = &view->stretch,
    };
    return switches[showing];
}

// Why the page cannot show it, or NULL.
static const char *show_obstacle(const App *app, int showing)
{
    const Scene *scene = app_scene(app);
    unsigned has = scene->study->task ? 0 : scene->analysis->recipe.method->has;
    if (showing == SHOW_CLASSES && !scene->plot->classes)
        return "This file has no classes";
    if (showing == SHOW_LOADINGS && !scene->plot->space->loadings)
        return "With three features or fewer there is no PCA: the axes are the features";
    if (showing == SHOW_SPOKES && !(has & HAS_CENTRES))
        return "Only a run of k-means or of a mixture has lines to its centres";
    if (showing == SHOW_TRAILS && !(has & (HAS_CENTRES | HAS_EVERY_K)))
        return "Only k-means, a mixture and the tree have centres that leave trails";
    return NULL;
}

bool action_is_blocked(const App *app, Action action, int argument)
{
    return action == act_show && show_obstacle(app, argument);
}

bool action_is_on(const App *app, Action action, int argument)
{
    View view = app->shown.frame.view;
    return (action == act_show && *view_switch(&view, argument) && !show_obstacle(app, argument)) ||
           (action == act_flatten && view.kind == VIEW_FLAT) ||
           (action == act_heat_map && view.heat_map) || (action == act_intro && view.intro) ||
           (action == act_turn && app->spinning) ||
           (action == act_theme && view.theme == THEME_DARK) ||
           (action == act_full_screen && app->full_screen);
}

void act_show(App *app, int showing)
{
    View *view = &app->shown.frame.view;
    if (show_obstacle(app, showing))
        app_notify(app, "%s", show_obstacle(app, showing));
    else
        *view_switch(view, showing) ^= true;
    if (view->by_class)
        view->only_cluster = 0;
}

void act_flatten(App *app, G_GNUC_UNUSED int unused)
{
    View *view = &app->shown.frame.view;
    if (app_scene(app)->plot->axes < VIEW_AXES)
        app_notify(app, "With fewer than three features the plot is flat already");
    else if (scene_is_flat(app_scene(app)))
        app_notify(app, "This page's map is always flat");
    else
        view->kind = view->kind == VIEW_BOX ? VIEW_FLAT : VIEW_BOX;
}

void act_turn(App *app, G_GNUC_UNUSED int unused)
{
    app->spinning = !app->spinning;
    app->shown.frame.view.turning = app->spinning;
}

void act_reset_view(App *app, G_GNUC_UNUSED int unused)
{
    Frame *frame = &app->shown.frame;
    frame->view.camera = view_default().camera;
    frame->view.camera_given = false;
    frame->view.camera = frame_camera(frame);
    app->turning = (Turning){0};
    frame->view.only_cluster = 0;
    frame->leaves = (LeafRange){0, (double)frame->scene->plot->rows};
}

void act_theme(App *app, G_GNUC_UNUSED int unused)
{
    app->shown.frame.view.theme =
        app->shown.frame.view.theme == THEME_LIGHT ? THEME_DARK : THEME_LIGHT;
}

void act_full_screen(App *app, G_GNUC_UNUSED int unused)
{
    app->full_screen = !app->full_screen;
}

void act_answer(App *app, int yes)
{
    Overlay question = app->overlay;
    app->overlay = OVERLAY_NONE;
    if (yes && question == OVERLAY_REPLACE)
        saving_start(app, true);
    app->quit |= yes && question == OVERLAY_QUIT;
}

// The frame's view, with a camera that is given only if the picture would differ without it.
static View view_to_copy(const Frame *frame)
{
    View view = frame->view;
    Camera *camera = &view.camera;
    bool turned = false;
    if (frame_axes(frame) < VIEW_AXES) {
        camera->azimuth = camera->elevation = 0;
    } else {
        Camera aimed = frame_camera(frame);
        turned = view.camera_given || camera->azimuth != aimed.azimuth ||
                 camera->elevation != aimed.elevation;
    }
    view.camera_given = turned || camera->zoom != 1 || camera->pan_x != 0 || camera->pan_y != 0;
    return view;
}

// From 1, as `kreel cluster` numbers them: from the largest down, and equal ones in their order.
static size_t number_by_size(const Clustering *clustering, size_t cluster)
{
    const size_t *sizes = clustering->sizes;
    size_t number = 1;
    for (size_t other = 0; other < clustering->k; other++)
        number += sizes[other] + (other < cluster) > sizes[cluster];
    return number;
}

void act_copy_command(App *app, G_GNUC_UNUSED int unused)
{
    g_auto(Recipe) recipe = page_state_recipe(&app->shown);
    if (recipe.source.kind != SOURCE_PATH || painting_is_blank(app)) {
        app_notify(app, "These rows are in no file, so no command can read them. Save them first, "
                        "with Ctrl Shift S");
        return;
    }
    WindowOptions now = *app->options;
    now.recipe = &recipe;
    now.task_options = app->shown.computation->task_options;
    now.view = view_to_copy(&app->shown.frame);
    now.format = app->format;
    // `cluster` explains only what it has searched for itself.
    bool explains_run = app->shown.page == PAGE_RESULT && !app_scene(app)->study->options.choose;
    now.page = explains_run ? PAGE_RUN : app->shown.page;
    if (now.page == PAGE_RESULT && now.view.only_cluster > 0)
        now.view.only_cluster =
            number_by_size(app_scene(app)->analysis->result, now.view.only_cluster - 1);
    g_free(app->clipboard);
    app->clipboard = app->options->command_line(&now);
    app_notify(app, "Copied: %s", app->clipboard);
}

void act_help(App *app, G_GNUC_UNUSED int unused)
{
    app->overlay = app->overlay == OVERLAY_HELP ? OVERLAY_NONE : OVERLAY_HELP;
}

static void close_overlay(App *app)
{
    if (list_is_open(app, &finder_list))
        app->shown.frame.found_row = 0;
    page_state_clear(&app->refused);
    app->overlay = OVERLAY_NONE;
}

// Undoes one thing at a time, the most recent kind first.
void act_escape(App *app, G_GNUC_UNUSED int unused)
{
    if (app->overlay != OVERLAY_NONE)
        close_overlay(app);
    else if (saving_is_running(app->saving) && app->grip != GRIP_SCENE)
        app->saving->job.cancelled = true;
    else if (app->painting && app->grip != GRIP_SCENE)
        act_paint(app, 0);
    else if (app->shown.computation && (app->pending.computation || app->grip == GRIP_SCENE))
        navigation_cancel_request(app);
    else if (app->shown.frame.found_row > 0)
        app->shown.frame.found_row = 0;
    else if (app->shown.frame.view.only_cluster > 0)
        app->shown.frame.view.only_cluster = 0;
    else
        app->full_screen = false;
}

// It asks first if work would be lost, and quitting a second time counts as a yes.
void act_quit(App *app, G_GNUC_UNUSED int unused)
{
    app->quit =
        app->overlay == OVERLAY_QUIT || (!saving_is_running(app->saving) && app->unsaved->len == 0);
    app->overlay = OVERLAY_QUIT;
    app->stale = true;
}
