#include "window/actions.h"
#include "window/navigation.h"

// That of the page, or of what it is about to show; NULL on the page of a task.
static const Method *newest_method(const App *app)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    return pages[navigation_page(app)]->task ? NULL : page_method(navigation_page(app), &recipe);
}

void act_set_k(App *app, int k)
{
    if (navigation_cuts(app)) {
        app->shown.frame.k = MIN((size_t)k, app_scene(app)->plot->rows);
        return;
    }
    g_auto(Recipe) recipe = navigation_recipe(app);
    PageId page = navigation_page(app);
    if (!(task_uses(pages[page]->task, &recipe, &app->task_options) & USES_K)) {
        app_notify(app, "%s finds k itself; ↑ and ↓ change %s", recipe.method->title,
                   recipe.method->settings[0].name);
        return;
    }
    navigation_forget_start(app, &recipe);
    recipe.options.k = (size_t)k;
    navigation_request(app, &recipe, pages[page]->chooses_k ? page : PAGE_RUN);
}

void act_change_k(App *app, int direction)
{
    int k = (int)navigation_k(app) + direction;
    if (newest_method(app) && newest_method(app)->settings[0].name)
        act_step_setting(app, direction);
    else if (k >= 1)
        act_set_k(app, k);
}

// Settings are compared by their results, so the run is not played again.
void act_step_setting(App *app, int which)
{
    const Analysis *shown = app_scene(app)->analysis;
    const Setting *setting =
        newest_method(app) ? &newest_method(app)->settings[ABS(which) - 1] : NULL;
    g_auto(Recipe) recipe = navigation_recipe(app);
    if (!setting || !setting->name)
        act_change_k(app, which > 0 ? 1 : -1);
    else if (!app_scene(app)->study->task && shown->recipe.method == recipe.method &&
             setting->step(&shown->fit, which > 0 ? 1 : -1, &recipe.options))
        navigation_request(app, &recipe, PAGE_RUN)->playhead = INFINITY;
}

// The data, k and the start stay. Moves, the search and the tolerance were the old method's.
void act_set_method(App *app, int place)
{
    g_auto(Recipe) recipe = navigation_recipe_with_k(app);
    recipe.method = method_table[place];
    g_clear_pointer(&recipe.options.moves, g_ptr_array_unref);
    recipe.options.best = false;
    recipe.options.tolerance = NAN;
    navigation_request(app, &recipe, PAGE_RUN);
}

static bool has_own_page(const Method *method)
{
    for (PageId page = 0; page < PAGE_COUNT; page++)
        if (pages[page]->method == method)
            return true;
    return false;
}

void act_next_method(App *app, int direction)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    int count = (int)g_strv_length((char **)method_names);
    int place = 0;
    while (method_table[place] != recipe.method)
        place++;
    do
        place = (place + direction + count) % count;
    while (has_own_page(method_table[place]));
    act_set_method(app, place);
}

void act_change_seed(App *app, int direction)
{
    g_auto(Recipe) recipe = navigation_recipe_with_k(app);
    if (!(recipe.method->uses & USES_START)) {
        app_notify(app, "%s leaves nothing to chance, so it has no seed", recipe.method->title);
        return;
    }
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
    recipe.space.kind = recipe.space.kind == SPACE_PCA ? SPACE_FULL : SPACE_PCA;
    navigation_prepare_anew(app, &recipe);
}

void act_search(App *app, G_GNUC_UNUSED int unused)
{
    const Analysis *analysis = app_scene(app)->analysis;
    g_auto(Recipe) recipe = analysis_recipe(analysis);
    if (app_scene(app)->study->task || !(analysis->recipe.method->uses & USES_SEARCH) ||
        analysis->stage != STAGE_DONE || recipe.options.best) {
        app_notify(app, recipe.options.best ? "This run has been searched already"
                                            : "The search starts from a run that has ended");
        return;
    }
    recipe.options.best = true;
    bool jumps = analysis->recipe.method->has & HAS_JUMPS;
    if (!jumps)
        g_clear_pointer(&recipe.options.moves, g_ptr_array_unref);
    // Just past the end, so that the new run is not shown until its search is over.
    double end = (double)scene_length(app_scene(app)) + 1e-6;
    navigation_branch(app, &recipe)->playhead = jumps ? end : 0;
    app->play_pending = true;
}

// A page's key goes there, and from there back to the run.
void act_page(App *app, int page)
{
    navigation_turn(app, navigation_page(app) == (PageId)page ? PAGE_RUN : (PageId)page);
}

void act_show_page(App *app, int page)
{
    if (navigation_page(app) != (PageId)page)
        navigation_turn(app, (PageId)page);
}
