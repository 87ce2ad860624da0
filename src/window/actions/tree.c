// What can be asked only of a tree.
#include "window/actions.h"
#include "window/navigation.h"

static bool is_tree(const App *app)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    return recipe.method == &tree_method;
}

// Back is to the method before it.
void act_tree(App *app, G_GNUC_UNUSED int unused)
{
    set_method(app, is_tree(app) ? app->before_tree : &tree_method);
}

void act_set_linkage(App *app, int linkage)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    recipe.options.linkage = (Linkage)linkage;
    bool same_rows = navigation_cuts(app);
    navigation_revise(app, &recipe, INFINITY);
    if (!same_rows)
        return;
    // Linkages are compared at the same merge, and from the same side.
    Frame *next = &app->pending.frame;
    Frame *shown = &app->shown.frame;
    next->playhead = shown->playhead;
    next->leaves = shown->leaves;
    shown->view.camera_given = true;
    app->play_pending = app->playing;
}

void act_next_linkage(App *app, G_GNUC_UNUSED int unused)
{
    if (!is_tree(app)) {
        act_tree(app, 0);
        return;
    }
    g_auto(Recipe) recipe = navigation_recipe(app);
    int next = (int)recipe.options.linkage + 1;
    act_set_linkage(app, linkage_names[next] ? next : 0);
}

void act_heat_map(App *app, G_GNUC_UNUSED int unused)
{
    View *view = &app->shown.frame.view;
    view->heat_map = !scene_cuts(app_scene(app)) || !view->heat_map;
    if (!is_tree(app))
        act_tree(app, 0);
    act_show_page(app, PAGE_RUN);
}

void act_start_from_cut(App *app, G_GNUC_UNUSED int unused)
{
    if (!is_tree(app))
        return;
    g_auto(Recipe) recipe = navigation_recipe(app);
    navigation_forget_start(app, &recipe);
    recipe.method = app->before_tree->uses & USES_START ? app->before_tree : &kmeans_method;
    method_options_set_start(&recipe.options, (Start){.kind = START_TREE});
    navigation_request(app, &recipe, PAGE_RUN);
}
