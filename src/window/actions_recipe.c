#include "window/actions.h"
#include "window/navigation.h"

// A tree page may have left the recipe without a k.
static Recipe recipe_with_k(const App *app)
{
    Recipe recipe = navigation_recipe(app);
    if (recipe.options.k == 0)
        recipe.options.k = MAX(navigation_k(app), USUAL_K);
    return recipe;
}

void act_set_k(App *app, int k)
{
    if (navigation_cuts(app)) {
        app->shown.frame.k = MIN((size_t)k, app_scene(app)->plot->rows);
        return;
    }
    g_auto(Recipe) recipe = navigation_recipe(app);
    navigation_forget_start(app, &recipe);
    recipe.options.k = (size_t)k;
    navigation_request(app, &recipe, PAGE_RUN);
}

void act_change_k(App *app, int direction)
{
    int k = (int)navigation_k(app) + direction;
    if (k >= 1)
        act_set_k(app, k);
}

void act_change_seed(App *app, int direction)
{
    g_auto(Recipe) recipe = recipe_with_k(app);
    if (direction < 0 && recipe.options.seed == 0)
        return;
    navigation_forget_start(app, &recipe);
    recipe.options.seed += (uint32_t)direction;
    navigation_branch(app, &recipe);
    app_notify(app, "Seed %u", recipe.options.seed);
}

void act_switch_space(App *app, G_GNUC_UNUSED int unused)
{
    if (!app_scene(app)->plot->space->loadings) {
        app_notify(app, "With three features or fewer there is no PCA: all of them are clustered");
        return;
    }
    g_auto(Recipe) recipe = navigation_recipe(app);
    navigation_forget_start(app, &recipe);
    recipe.space.kind = recipe.space.kind == SPACE_PCA ? SPACE_FULL : SPACE_PCA;
    navigation_request(app, &recipe, navigation_page(app));
}

void act_search(App *app, G_GNUC_UNUSED int unused)
{
    const Analysis *analysis = app_scene(app)->analysis;
    g_auto(Recipe) recipe = analysis_recipe(analysis);
    if (!(analysis->method->uses & USES_SEARCH) || analysis->stage != STAGE_DONE ||
        recipe.options.best) {
        app_notify(app, recipe.options.best
                            ? "This run has been searched already"
                            : "The search starts from a run that has ended");
        return;
    }
    recipe.options.best = true;
    bool jumps = analysis->method->search_jumps;
    if (!jumps)
        g_clear_pointer(&recipe.options.moves, g_ptr_array_unref);
    // Just past the end, so that the new run is not shown until its search is over.
    double end = (double)scene_length(app_scene(app)) + 1e-6;
    navigation_branch(app, &recipe)->playhead = jumps ? end : 0;
    app->play_pending = true;
}

void act_undo(App *app, G_GNUC_UNUSED int unused)
{
    navigation_undo(app);
}

// A page's key goes there, and from there back to the run.
void act_page(App *app, int page)
{
    PageId target = navigation_page(app) == (PageId)page ? PAGE_RUN : (PageId)page;
    if (target == app->shown.page) {
        navigation_cancel_request(app);
    } else if (!navigation_unpark(app, target)) {
        g_auto(Recipe) recipe = recipe_with_k(app);
        navigation_request(app, &recipe, target);
    }
}
