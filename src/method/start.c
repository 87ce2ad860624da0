#include "method/start.h"

#include "method/centres_file.h"
#include "table/selection.h"
#include "util/text.h"

enum { MOST_SEEDS_NAMED = 10 };

static GArray *centres_from_tree(const MethodOptions *options, const Space *space, Job *job,
                                 GError **error)
{
    Recipe recipe = {.options = *options};
    Fit fit = {.recipe = &recipe, .space = (Space *)space};
    if (!tree_method.start(&fit, job, error))
        return NULL;
    tree_method.free_state(fit.state);
    g_autoptr(Clustering) cut = fit.result;
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(double)), cut->centres.values,
                               matrix_size(cut->centres));
}

size_t first_row_from(const Dataset *dataset, size_t table_row)
{
    size_t low = 0;
    for (size_t high = dataset->values.rows; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (dataset_table_row(dataset, middle) < table_row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// A person counts the table's rows, and a method only those that are not left out.
static GArray *rows_in_dataset(Start start, const Dataset *dataset, GError **error)
{
    size_t count = dataset->table->values.rows;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_auto(GStrv) names = start.names ? g_strsplit(start.names, ",", -1) : NULL;
    for (guint i = 0; i < start.values->len; i++) {
        size_t wanted = g_array_index(start.values, size_t, i);
        if (names && !row_find(dataset->table, "--init-rows", g_strstrip(names[i]), &wanted, error))
            return NULL;
        size_t row = first_row_from(dataset, wanted);
        if (row == dataset->values.rows || dataset_table_row(dataset, row) != wanted) {
            g_set_error(error, KREEL_ERROR, ERROR_USAGE,
                        wanted < count ? "--init-rows: row %zu of the %s is left out"
                                       : "--init-rows: there is no row %zu, only %s",
                        wanted + 1, text_count(count).text);
            return NULL;
        }
        g_array_append_val(rows, row);
    }
    return g_steal_pointer(&rows);
}

bool start_resolve(MethodOptions *options, const Space *space, Job *job, GError **error)
{
    Start given = options->start;
    Start resolved = {.kind = given.kind == START_ROWS ? START_ROWS : START_CENTRES};
    if (given.kind == START_FILE)
        resolved.values = centres_read(given.path, space, options->k, job, error);
    else if (given.kind == START_TREE)
        resolved.values = centres_from_tree(options, space, job, error);
    else if (given.kind == START_ROWS)
        resolved.values = rows_in_dataset(given, space->dataset, error);
    else
        return true;
    method_options_set_start(options, resolved);
    return resolved.values != NULL;
}

char *start_describe(const MethodOptions *options, const Dataset *dataset, const size_t *rows)
{
    if (options->start.kind == START_FILE)
        return g_strdup_printf("the centres in %s", options->start.path);
    if (options->start.kind == START_TREE)
        return g_strdup_printf("the cut of a %s tree", linkage_names[options->linkage]);
    GString *text = g_string_new(options->k == 1 ? "row" : "rows");
    for (size_t i = 0; i < MIN(options->k, MOST_SEEDS_NAMED); i++)
        g_string_append_printf(text, "%s %zu", i ? "," : "",
                               dataset_table_row(dataset, rows[i]) + 1);
    if (options->k > MOST_SEEDS_NAMED)
        g_string_append(text, ", ...");
    if (options->start.kind == START_ROWS)
        return g_string_free(text, FALSE);
    g_string_append_printf(text, " (%s, seed %" G_GUINT32_FORMAT,
                           options->start.kind == START_RANDOM ? "random" : "k-means++",
                           options->seed);
    if (options->restarts > 1)
        g_string_append_printf(text, ", the best of %s starts", text_count(options->restarts).text);
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}
