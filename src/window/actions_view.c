#include "window/actions.h"
#include "window/navigation.h"
#include "window/picker.h"
#include "window/saving.h"

void act_show(App *app, int showing)
{
    View *view = &app->shown.frame.view;
    const Plot *plot = app_scene(app)->plot;
    bool *const switches[] = {
        [SHOW_CLASSES] = &view->by_class,
        [SHOW_SPOKES] = &view->spokes,
        [SHOW_TRAILS] = &view->trails,
        [SHOW_LOADINGS] = &view->loadings,
    };
    if (showing == SHOW_CLASSES && !plot->classes)
        app_notify(app, "This file has no classes");
    else if (showing == SHOW_LOADINGS && !plot->space->loadings)
        app_notify(app, "With three features or fewer there is no PCA: the axes are the features");
    else
        *switches[showing] = !*switches[showing];
    if (view->by_class)
        view->only_cluster = 0;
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

void act_save(App *app, int kind)
{
    saving_start(app, (SaveKind)kind);
}

void act_answer(App *app, int yes)
{
    saving_answer(app, yes);
}

void act_copy_command(App *app, G_GNUC_UNUSED int unused)
{
    g_auto(Recipe) recipe = analysis_recipe(app_scene(app)->analysis);
    recipe.options.k = app->shown.frame.k;
    WindowOptions now = *app->options;
    now.recipe = &recipe;
    now.view = app->shown.frame.view;
    now.page = app->shown.page;
    g_free(app->clipboard);
    app->clipboard = app->options->command_line(&now);
    app_notify(app, "Copied: %s", app->clipboard);
}

void act_pick_features(App *app, G_GNUC_UNUSED int unused)
{
    picker_open(app);
}

void act_help(App *app, G_GNUC_UNUSED int unused)
{
    app->overlay = app->overlay == OVERLAY_HELP ? OVERLAY_NONE : OVERLAY_HELP;
}

// Undoes one thing at a time, the most recent kind first.
void act_escape(App *app, G_GNUC_UNUSED int unused)
{
    if (app->overlay == OVERLAY_QUESTION)
        saving_answer(app, false);
    else if (app->overlay != OVERLAY_NONE)
        app->overlay = OVERLAY_NONE;
    else if (app->saving && app->grip != GRIP_SCENE)
        saving_job(app->saving)->cancelled = true;
    else if (app->shown.computation && (app->pending.computation || app->grip == GRIP_SCENE))
        navigation_cancel_request(app);
    else if (app->shown.frame.view.only_cluster > 0)
        app->shown.frame.view.only_cluster = 0;
    else
        app->full_screen = false;
}

void act_quit(App *app, G_GNUC_UNUSED int unused)
{
    app->quit = true;
}
