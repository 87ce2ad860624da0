// The page of the tree, and what can be asked only there.
#include "window/actions.h"
#include "window/navigation.h"

#include <math.h>

void act_next_linkage(App *app, G_GNUC_UNUSED int unused)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    Linkage *linkage = &recipe.options.linkage;
    if (navigation_page(app) == PAGE_TREE)
        *linkage = linkage_names[*linkage + 1] ? *linkage + 1 : 0;
    size_t k = navigation_k(app);
    Frame *next = navigation_request(app, &recipe, PAGE_TREE);
    next->k = k;
    next->playhead = INFINITY; // linkages are compared by their finished trees
    app->play_pending = false;
}

void act_start_from_cut(App *app, G_GNUC_UNUSED int unused)
{
    if (app->shown.page != PAGE_TREE || navigation_page(app) != PAGE_TREE)
        return;
    g_auto(Recipe) recipe = analysis_recipe(app_scene(app)->analysis);
    navigation_forget_start(app, &recipe);
    recipe.options.k = app->shown.frame.k;
    method_options_set_start(&recipe.options, (Start){.kind = START_TREE});
    navigation_request(app, &recipe, PAGE_RUN);
}

static const Button buttons[] = {
    {.key = "↓", .label = "k − 1", .action = act_change_k, .argument = -1},
    {.key = "↑", .label = "k + 1", .action = act_change_k, .argument = 1},
    {.key = "M", .label = "linkage", .action = act_next_linkage},
    {.key = "Enter", .label = "k-means from the cut", .action = act_start_from_cut},
    {.key = "F", .label = "features", .action = act_pick_features},
    {.key = "K", .label = "which k?", .action = act_page, .argument = PAGE_SWEEP},
    {.key = "T", .label = "back", .action = act_page, .argument = PAGE_TREE},
    {0},
};

const Page tree_page = {.title = "Tree", .method = &tree_method, .buttons = buttons};
