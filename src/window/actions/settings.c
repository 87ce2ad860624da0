// What the menus set outright, where the keys only step from one choice to the next.
#include "window/actions.h"
#include "window/navigation.h"

// clang-format off
const ScaleChoice scale_choices[] = {
    {.name = "standard", .help = "each feature counts alike", .scale = SCALE_Z, .log = "none"},
    {.name = "none", .help = "the file's own units", .scale = SCALE_NONE, .log = "none"},
    {.name = "logs", .help = "of long tails, then standard", .scale = SCALE_Z, .log = "auto"},
    {.name = "cosine", .help = "rows by their direction", .scale = SCALE_NONE, .log = "none",
     .distance = DISTANCE_COSINE},
    {.name = "correlation", .help = "rows by their shape", .scale = SCALE_NONE, .log = "none",
     .distance = DISTANCE_CORRELATION},
    {0},
};
// clang-format on

int scale_choice_of(const SpaceOptions *options)
{
    bool logged = !log_list_is_none(options->log);
    for (int i = 0; scale_choices[i].name; i++) {
        const ScaleChoice *choice = &scale_choices[i];
        bool scales_alike =
            g_str_equal(choice->log, "auto") ? logged : !logged && choice->scale == options->scale;
        if (choice->distance == options->distance &&
            (choice->distance != DISTANCE_EUCLIDEAN || scales_alike))
            return i;
    }
    return 0;
}

void act_set_scale(App *app, int index)
{
    const ScaleChoice *choice = &scale_choices[index];
    g_auto(Recipe) recipe = navigation_recipe(app);
    recipe.space.scale = choice->scale;
    recipe.space.log = choice->log;
    recipe.space.distance = choice->distance;
    navigation_prepare_anew(app, &recipe);
}

void act_set_start(App *app, int kind)
{
    Start start = {.kind = (StartKind)kind};
    if (start_is_random(start))
        app->usual_start = start.kind;
    g_auto(Recipe) recipe = navigation_recipe(app);
    navigation_forget_start(app, &recipe);
    method_options_set_start(&recipe.options, start);
    navigation_branch(app, &recipe);
}

void act_set_covariance(App *app, int kind)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    recipe.options.covariance = (CovarianceKind)kind;
    navigation_change(app, &recipe);
}
