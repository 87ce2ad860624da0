#include "window/actions.h"
#include "window/requests.h"

#include <math.h>

static bool on_tree(const App *app)
{
    return app->sheet.study->page == PAGE_TREE && app_page(app) == PAGE_TREE;
}

// A change to the run that leaves the data alone keeps the old curves in sight.
static Sheet *request_beside(App *app, const Recipe *recipe)
{
    Sheet *next = app_request(app, recipe, PAGE_KMEANS);
    if (app->sheet.study->page == PAGE_KMEANS)
        next->earlier = run_ref(app->sheet.study->kmeans->run);
    return next;
}

// The recipe for k-means, which a tree page may have left without a k.
static Recipe kmeans_recipe(const App *app)
{
    Recipe recipe = app_recipe(app);
    if (recipe.kmeans.k == 0)
        recipe.kmeans.k = MAX(app->sheet.cut, 2);
    return recipe;
}

void act_set_k(App *app, int k)
{
    if (on_tree(app)) {
        app->sheet.cut = MIN((size_t)k, app->sheet.study->plot->rows);
        return;
    }
    g_auto(Recipe) recipe = app_recipe(app);
    app_forget_start(app, &recipe);
    recipe.kmeans.k = (size_t)k;
    app_request(app, &recipe, PAGE_KMEANS);
}

void act_change_k(App *app, int direction)
{
    g_auto(Recipe) recipe = kmeans_recipe(app);
    int k = (int)(on_tree(app) ? app->sheet.cut : recipe.kmeans.k) + direction;
    if (k >= 1)
        act_set_k(app, k);
}

void act_change_seed(App *app, int direction)
{
    g_auto(Recipe) recipe = kmeans_recipe(app);
    if (direction < 0 && recipe.kmeans.seed == 0)
        return;
    app_forget_start(app, &recipe);
    recipe.kmeans.seed += (uint32_t)direction;
    request_beside(app, &recipe);
    app_notify(app, "Seed %u", recipe.kmeans.seed);
}

void act_switch_space(App *app, G_GNUC_UNUSED int unused)
{
    if (!app->sheet.study->plot->space->loadings) {
        app_notify(app, "With three features or fewer there is no PCA: all of them are clustered");
        return;
    }
    g_auto(Recipe) recipe = app_recipe(app);
    app_forget_start(app, &recipe);
    recipe.space.kind = recipe.space.kind == SPACE_PCA ? SPACE_FULL : SPACE_PCA;
    app_request(app, &recipe, app_page(app));
}

void act_search(App *app, G_GNUC_UNUSED int unused)
{
    const Study *study = app->sheet.study;
    if (study->page != PAGE_KMEANS || study->stage != STUDY_DONE || study->recipe.kmeans.best) {
        app_notify(app, study->recipe.kmeans.best
                            ? "This run has been searched already"
                            : "The search starts from a k-means run that has ended");
        return;
    }
    g_auto(Recipe) recipe = recipe_copy(&study->recipe);
    recipe.kmeans.best = true;
    // Just past the end, so that the new run is not shown until its search is over.
    request_beside(app, &recipe)->playhead = (double)run_length(study->kmeans->run) + 1e-6;
    app->play_pending = true;
}

void act_undo(App *app, G_GNUC_UNUSED int unused)
{
    app_undo(app);
}

// A page's key goes there, and from there back to k-means.
void act_page(App *app, int page)
{
    Page target = app_page(app) == (Page)page ? PAGE_KMEANS : (Page)page;
    if (target == app->sheet.study->page) {
        app_cancel_request(app);
    } else if (!app_unpark(app, target)) {
        g_auto(Recipe) recipe = kmeans_recipe(app);
        app_request(app, &recipe, target);
    }
}

void act_next_linkage(App *app, G_GNUC_UNUSED int unused)
{
    g_auto(Recipe) recipe = app_recipe(app);
    if (app_page(app) == PAGE_TREE)
        recipe.linkage = linkage_names[recipe.linkage + 1] ? recipe.linkage + 1 : LINKAGE_CENTROID;
    size_t cut = on_tree(app) ? app->sheet.cut : recipe.kmeans.k;
    Sheet *next = app_request(app, &recipe, PAGE_TREE);
    next->cut = cut;
    next->playhead = INFINITY; // linkages are compared by their finished trees
    app->play_pending = false;
}

void act_start_from_cut(App *app, G_GNUC_UNUSED int unused)
{
    if (!on_tree(app))
        return;
    g_auto(Recipe) recipe = recipe_copy(&app->sheet.study->recipe);
    app_forget_start(app, &recipe);
    recipe.kmeans.k = app->sheet.cut;
    recipe.start_from_tree = true;
    app_request(app, &recipe, PAGE_KMEANS);
}
