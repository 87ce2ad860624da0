#include "method/recipe.h"

#include "method/method.h"

MethodOptions method_options_copy(const MethodOptions *options)
{
    if (options->start.values)
        g_array_ref(options->start.values);
    if (options->moves)
        g_ptr_array_ref(options->moves);
    return *options;
}

void method_options_clear(MethodOptions *options)
{
    g_clear_pointer(&options->start.values, g_array_unref);
    g_clear_pointer(&options->moves, g_ptr_array_unref);
}

void method_options_set_start(MethodOptions *options, Start start)
{
    g_clear_pointer(&options->start.values, g_array_unref);
    options->start = start;
    if (!start_is_random(start))
        options->restarts = 0;
}

Recipe recipe_default(void)
{
    return (Recipe){
        .space = {.scale = SCALE_Z, .kind = SPACE_PCA, .ddof = 1, .log = "none"},
        .method = USUAL_METHOD,
        .options = {.k = USUAL_K,
                    .tolerance = NAN,
                    .max_iterations = USUAL_MAX_ITERATIONS,
                    .linkage = LINKAGE_WARD,
                    .eps = NAN,
                    .height = NAN},
    };
}

Recipe recipe_copy(const Recipe *recipe)
{
    Recipe copy = *recipe;
    if (copy.source.table)
        table_ref(copy.source.table);
    copy.options = method_options_copy(&recipe->options);
    return copy;
}

void recipe_clear(Recipe *recipe)
{
    g_clear_pointer(&recipe->source.table, table_unref);
    method_options_clear(&recipe->options);
}

Table *recipe_read_table(const Recipe *recipe, Job *job, GError **error)
{
    TableOptions options = recipe->source.options;
    options.rows = recipe->dataset.rows;
    options.words_wanted = recipe->dataset.features != NULL;
    const char *text = recipe->source.text;
    if (!text)
        return table_read(recipe->source.path, &options, job, error);
    Table *table = table_parse(text, strlen(text), &options, error);
    if (table) {
        g_free(table->title);
        table->title = g_strdup("pasted");
    }
    return table;
}

void recipe_apply_remedy(Recipe *recipe, Remedy remedy)
{
    TableOptions *reading = &recipe->source.options;
    const struct {
        const char *option;
        const char **value;
    } texts[] = {{"rows", &recipe->dataset.rows},
                 {"features", &recipe->dataset.features},
                 {"header", &reading->header},
                 {"separator", &reading->separator},
                 {"decimal", &reading->decimal},
                 {"encoding", &reading->encoding},
                 {"na", &reading->missing},
                 {"strip", &reading->strip},
                 {"id", &reading->id},
                 {"label", &reading->label},
                 {"sheet", &reading->sheet}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (g_str_equal(remedy.option, texts[i].option))
            *texts[i].value = remedy.value;
    if (g_str_equal(remedy.option, "missing"))
        recipe->dataset.missing = g_str_equal(remedy.value, "zero") ? MISSING_ZERO : MISSING_MEAN;
    else if (recipe->source.kind != SOURCE_PAINTED)
        g_clear_pointer(&recipe->source.table, table_unref);
}
