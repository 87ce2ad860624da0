#include "method/start.h"

#include "method/trial.h"
#include "table/selection.h"

enum { MOST_SEEDS_NAMED = 10 };

static bool centres_from_tree(const MethodOptions *options, Space *space, GArray *centres, Job *job,
                              GError **error)
{
    Recipe recipe = {.method = &tree_method, .options = *options};
    trial_autoclear Fit cut = {.recipe = &recipe, .space = space};
    if (!trial_run(&cut, job, error))
        return false;
    g_array_append_vals(centres, cut.result->centres.values, matrix_size(cut.result->centres));
    return true;
}

// A row's place in the dataset is less by no more than the number of rows that are left out.
size_t first_row_from(const Dataset *dataset, size_t table_row)
{
    size_t high = MIN(table_row, dataset->values.rows);
    size_t low = high - MIN(high, dataset->dropped_rows);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (dataset_table_row(dataset, middle) < table_row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// A person counts the table's rows, and a method only those that are not left out.
static bool rows_in_dataset(Start start, const Dataset *dataset, GArray *rows, GError **error)
{
    size_t count = dataset->table->values.rows;
    g_auto(GStrv) names = start.names ? g_strsplit(start.names, ",", -1) : NULL;
    for (guint i = 0; i < start.values->len; i++) {
        size_t wanted = g_array_index(start.values, size_t, i);
        if (names && !row_find(dataset->table, "--init-rows", g_strstrip(names[i]), &wanted, error))
            return false;
        size_t row = first_row_from(dataset, wanted);
        if (row == dataset->values.rows || dataset_table_row(dataset, row) != wanted)
            return fail_as(error, ERROR_USAGE,
                           wanted < count ? "--init-rows: row %zu of the %s is left out"
                                          : "--init-rows: there is no row %zu, only %s",
                           wanted + 1, text_count(count).text);
        g_array_append_val(rows, row);
    }
    return true;
}

bool start_resolve(MethodOptions *options, Space *space, Job *job, GError **error)
{
    Start given = options->start;
    if (start_is_random(given) || given.kind == START_CENTRES)
        return true;
    bool rows = given.kind == START_ROWS;
    GArray *values = g_array_new(FALSE, FALSE, rows ? sizeof(size_t) : sizeof(double));
    bool resolved = rows ? rows_in_dataset(given, space->dataset, values, error)
                    : given.kind == START_TREE
                        ? centres_from_tree(options, space, values, job, error)
                        : centres_read(given.path, space, options->k, values, job, error);
    method_options_set_start(options, (Start){rows ? START_ROWS : START_CENTRES, .values = values});
    return resolved;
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
