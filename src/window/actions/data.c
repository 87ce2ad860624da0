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

static void parse_pasted(App *app, Recipe *recipe, const char *text)
{
    GError *error = NULL;
    TableOptions options = recipe->source.options;
    options.rows = recipe->dataset.rows;
    options.keep_original = true;
    Table *table = recipe->source.table = table_parse(text, strlen(text), &options, &error);
    if (!table) {
        if (!error_remedies(error)->option)
            g_prefix_error(&error,
                           "Copy some cells of numbers, and paste again. In what was pasted, ");
        refusal_show(app, error, recipe, text);
        return;
    }
    g_free(table->title);
    table->title = g_strdup("pasted");
    navigation_change(app, recipe);
}

void open_pasted(App *app, const char *text)
{
    g_auto(Recipe) recipe = recipe_for(app, (Source){.kind = SOURCE_PASTED});
    parse_pasted(app, &recipe, text);
}

void refusal_show(App *app, GError *error, const Recipe *recipe, const char *pasted)
{
    refusal_clear(&app->refusal);
    app->refusal =
        (Refusal){.error = error, .recipe = recipe_copy(recipe), .pasted = g_strdup(pasted)};
    app->stale = true;
    if (error_remedies(error)->option) {
        app->overlay = OVERLAY_REMEDY;
    } else {
        app_alarm(app, error);
        refusal_clear(&app->refusal);
        app->overlay = app->overlay == OVERLAY_REMEDY ? OVERLAY_NONE : app->overlay;
    }
}

void refusal_clear(Refusal *refusal)
{
    g_clear_error(&refusal->error);
    recipe_clear(&refusal->recipe);
    g_free(refusal->pasted);
    *refusal = (Refusal){0};
}

void act_remedy(App *app, int which)
{
    const Remedy *remedies = error_remedies(app->refusal.error);
    for (int i = 0; i <= which; i++)
        if (!remedies[i].option)
            return;
    g_auto(Recipe) recipe = recipe_copy(&app->refusal.recipe);
    g_autofree char *pasted = g_steal_pointer(&app->refusal.pasted);
    recipe_apply_remedy(&recipe, remedies[which]);
    refusal_clear(&app->refusal);
    app->overlay = OVERLAY_NONE;
    recipe.options.k = recipe.options.k > 0 ? recipe.options.k : USUAL_K;
    if (pasted)
        parse_pasted(app, &recipe, pasted);
    else
        navigation_change(app, &recipe);
}
