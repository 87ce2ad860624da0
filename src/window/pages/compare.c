// The page that runs variations of the recipe side by side.
#include "task/compare/comparison.h"
#include "window/actions.h"
#include "window/navigation.h"

// From another page, it opens this one as it was. What the method lacks is passed over.
void act_next_vary(App *app, int direction)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    bool here = navigation_page(app) == PAGE_COMPARE;
    recipe.options.k = here ? recipe.options.k : navigation_k(app);
    int count = (int)g_strv_length((char **)vary_names);
    int step = here ? direction : 0;
    do {
        app->task_options.vary = (Vary)(((int)app->task_options.vary + step + count) % count);
        step = direction;
    } while (!variations_check(&recipe, &app->task_options, NULL));
    navigation_request(app, &recipe, PAGE_COMPARE);
}

static const Button buttons[] = {
    {.key = "Y", .label = "what varies", .action = act_next_vary, .argument = 1},
    {0},
};

const Page compare_page = {
    .title = "Compare",
    .task = &compare_task,
    .chooses_k = true,
    .follows_k = true,
    .buttons = buttons,
};
