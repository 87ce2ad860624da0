// The page of the tree, and what can be asked only there.
#include "scene/tree/numbering.h"
#include "window/actions.h"
#include "window/navigation.h"

#include <math.h>

void act_set_linkage(App *app, int linkage)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    recipe.options.linkage = (Linkage)linkage;
    PageId page = app_scene(app)->type->cuts ? app->shown.page : PAGE_TREE;
    const Recipe *before = &app_scene(app)->analysis->recipe;
    bool same_rows = app->shown.page == page &&
                     recipe.source.table == app_scene(app)->analysis->table &&
                     g_strcmp0(recipe.dataset.features, before->dataset.features) == 0;
    size_t k = navigation_k(app);
    Frame *next = navigation_request(app, &recipe, page);
    next->k = k;
    next->playhead = INFINITY;
    app->play_pending = false;
    if (!same_rows)
        return;
    // Linkages are compared at the same merge, from the same side, and in the same colours.
    Frame *shown = &app->shown.frame;
    next->playhead = shown->playhead;
    next->leaves = shown->leaves;
    next->earlier = numbering_sample(shown);
    shown->view.camera_given = true;
    app->play_pending = app->playing;
}

void act_next_linkage(App *app, G_GNUC_UNUSED int unused)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    int linkage = (int)recipe.options.linkage;
    if (!pages[navigation_page(app)]->task &&
        page_method(navigation_page(app), &recipe) == &tree_method)
        linkage = linkage_names[linkage + 1] ? linkage + 1 : 0;
    act_set_linkage(app, linkage);
}

void act_heat_map(App *app, G_GNUC_UNUSED int unused)
{
    View *view = &app->shown.frame.view;
    bool elsewhere = navigation_page(app) != PAGE_TREE;
    view->heat_map = elsewhere || !view->heat_map;
    if (elsewhere)
        act_page(app, PAGE_TREE);
}

void act_start_from_cut(App *app, G_GNUC_UNUSED int unused)
{
    if (!navigation_cuts(app))
        return;
    g_auto(Recipe) recipe = computation_recipe(app->shown.computation);
    navigation_forget_start(app, &recipe);
    if (!(recipe.method->uses & USES_START))
        recipe.method = &kmeans_method;
    recipe.options.k = app->shown.frame.k;
    method_options_set_start(&recipe.options, (Start){.kind = START_TREE});
    navigation_request(app, &recipe, PAGE_RUN);
}

static const Button buttons[] = {
    {.key = "G", .label = "heat map", .action = act_heat_map},
    {.key = "Enter", .label = "k-means from the cut", .action = act_start_from_cut},
    {0},
};

const Page tree_page = {.title = "Tree", .method = &tree_method, .buttons = buttons};
