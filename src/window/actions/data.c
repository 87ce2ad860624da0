// Other rows to cluster, and the remedies for rows that are refused.
#include "table/samples.h"
#include "window/actions.h"
#include "window/navigation.h"

// The method, k, the kind of start and the seed stay. What named the old file's columns and rows
// means nothing in the new one, and its space may be an empty plot's, or was chosen to suit it.
static Recipe recipe_for(const App *app, Source source)
{
    Recipe recipe = app_scene(app) ? navigation_recipe(app) : recipe_default();
    navigation_forget_start(app, &recipe);
    g_clear_pointer(&recipe.source.table, table_unref);
    recipe.source = source;
    g_auto(Recipe) usual = recipe_default();
    const Recipe *first = app->task_options.choose ? &usual : app->options->recipe;
    recipe.dataset = (DatasetOptions){.missing = first->dataset.missing};
    recipe.space = first->space;
    recipe.space.log = g_strcmp0(first->space.log, "auto") == 0 ? "auto" : "none";
    return recipe;
}

void open_file(App *app, const char *path)
{
    g_auto(Recipe) recipe = recipe_for(app, (Source){.path = g_intern_string(path)});
    navigation_change(app, &recipe);
}

void act_open_sample(App *app, int index)
{
    const BuiltinSample *sample = &builtin_samples[index];
    g_autofree char *path = g_strconcat(SAMPLE_PREFIX, sample->name, NULL);
    g_auto(Recipe) recipe = recipe_for(app, (Source){.path = g_intern_string(path)});
    recipe.options.k = sample->k;
    navigation_change(app, &recipe);
}

void act_paste(App *app, G_GNUC_UNUSED int unused)
{
    app->wants_paste = true;
}

void open_pasted(App *app, const char *text)
{
    Source source = {.kind = SOURCE_PASTED, .text = g_intern_string(text)};
    g_auto(Recipe) recipe = recipe_for(app, source);
    navigation_change(app, &recipe);
}

void act_remedy(App *app, int which)
{
    const Remedy *remedies = error_remedies(app->refused.computation->error);
    for (int i = 0; i <= which; i++)
        if (!remedies[i].option)
            return;
    g_auto(Recipe) recipe = page_state_recipe(&app->refused);
    recipe_apply_remedy(&recipe, remedies[which]);
    page_state_clear(&app->refused);
    app->overlay = OVERLAY_NONE;
    navigation_change(app, &recipe);
}
