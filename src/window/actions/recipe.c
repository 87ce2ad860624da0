#include "task/compare/comparison.h"
#include "window/actions.h"
#include "window/navigation.h"
#include "window/paint/painting.h"

void act_set_k(App *app, int k)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    PageId page = navigation_page(app);
    if (navigation_cuts(app)) {
        app->shown.frame.k = MIN((size_t)k, app_scene(app)->plot->rows);
    } else if (!(navigation_uses(app) & USES_K)) {
        app_notify(app, "%s finds k itself; ↑ and ↓ change %s", recipe.method->title,
                   recipe.method->settings[0].name);
    } else {
        navigation_forget_start(app, &recipe);
        recipe.options.k = (size_t)k;
        navigation_request(app, &recipe, page == PAGE_SWEEP ? PAGE_RUN : page);
    }
}

void act_change_k(App *app, int direction)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    int k = (int)recipe.options.k + direction;
    if (!(navigation_uses(app) & USES_K))
        act_step_setting(app, direction);
    else if (k >= 1)
        act_set_k(app, k);
}

// Settings are compared by their results, so the run is not played again.
void act_step_setting(App *app, int which)
{
    const Analysis *shown = app_scene(app)->analysis;
    g_auto(Recipe) recipe = navigation_recipe(app);
    const Setting *setting = &recipe.method->settings[ABS(which) - 1];
    if (!setting->name)
        act_change_k(app, which > 0 ? 1 : -1);
    else if (shown->recipe.method == recipe.method &&
             setting->step(analysis_own_fit(shown), which > 0 ? 1 : -1, &recipe.options))
        navigation_change(app, &recipe)->playhead = INFINITY;
}

// The data, k and the start stay. Moves, the search and the tolerance were the old method's.
void set_method(App *app, const Method *method)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    recipe.method = method;
    g_clear_pointer(&recipe.options.moves, g_ptr_array_unref);
    recipe.options.best = false;
    recipe.options.tolerance = NAN;
    navigation_change(app, &recipe);
}

void act_set_method(App *app, int place)
{
    set_method(app, method_table[place]);
}

// The tree has a key of its own.
void act_next_method(App *app, int direction)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    int last = 0, place = 0;
    while (method_table[last + 1])
        last++;
    while (method_table[place] != recipe.method)
        place++;
    do
        place = (place + direction + last + 1) % (last + 1);
    while (method_table[place]->has & HAS_EVERY_K);
    act_set_method(app, place);
}

void act_change_seed(App *app, int direction)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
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

void act_switch_space(App *app, int kind)
{
    if (kind == SPACE_PCA && app_scene(app)->plot->space->preparation.features <= VIEW_AXES) {
        app_notify(app, "With three features or fewer there is no PCA: all of them are clustered");
        return;
    }
    g_auto(Recipe) recipe = navigation_recipe(app);
    recipe.space.kind = recipe.space.kind == (SpaceKind)kind ? SPACE_FULL : kind;
    navigation_prepare_anew(app, &recipe);
    if (recipe.space.kind == SPACE_MAP) {
        app->shown.frame.view.intro = true;
        app->pending.frame.playhead = -INFINITY;
    }
}

void act_search(App *app, G_GNUC_UNUSED int unused)
{
    g_auto(Recipe) recipe = page_state_recipe(&app->shown);
    if (!(recipe.method->uses & USES_SEARCH) || !app->shown.computation->ended ||
        recipe.options.best) {
        app_notify(app, recipe.options.best ? "This run has been searched already"
                                            : "The search starts from a run that has ended");
        return;
    }
    recipe.options.best = true;
    bool jumps = recipe.method->has & HAS_JUMPS;
    if (!jumps)
        g_clear_pointer(&recipe.options.moves, g_ptr_array_unref);
    // Just past the end, so that the new run is not shown until its search is over.
    double end = (double)scene_length(app_scene(app)) + 1e-6;
    navigation_branch(app, &recipe)->playhead = jumps ? end : 0;
    app->play_pending = true;
}

void act_find_clusters(App *app, G_GNUC_UNUSED int unused)
{
    if (painting_is_blank(app))
        return;
    g_auto(Recipe) recipe = navigation_recipe(app);
    navigation_forget_start(app, &recipe);
    recipe.options.k = recipe.options.min_rows = 0;
    recipe.options.height = NAN;
    navigation_choose(app, &recipe);
}

// From another page, it opens the comparison as it was. What the method lacks is passed over.
void act_next_vary(App *app, int direction)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    int count = (int)g_strv_length((char **)vary_names);
    int step = navigation_page(app) == PAGE_COMPARE ? direction : 0;
    do {
        app->task_options.vary = (Vary)(((int)app->task_options.vary + step + count) % count);
        step = direction;
    } while (!variations_check(&recipe, &app->task_options, NULL));
    Request request = app->pending.computation ? app->request : REQUEST_VIEW;
    navigation_request(app, &recipe, PAGE_COMPARE);
    app->request = request;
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
