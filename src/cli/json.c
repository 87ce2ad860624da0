#include "cli/json.h"

#include <jansson.h>
#include <math.h>

// JSON has no NaN, which is what a figure is where it is not defined.
static json_t *number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *count(size_t value)
{
    return json_integer((json_int_t)value);
}

static json_t *counts(const size_t *values, size_t length)
{
    json_t *array = json_array();
    for (size_t i = 0; i < length; i++)
        json_array_append_new(array, count(values[i]));
    return array;
}

static json_t *numbers(Matrix matrix)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < matrix.rows; i++) {
        json_t *row = json_array();
        for (size_t j = 0; j < matrix.columns; j++)
            json_array_append_new(row, number(matrix_row(matrix, i)[j]));
        json_array_append_new(rows, row);
    }
    return rows;
}

// The report is written as it is made, a member or an item to a line, so that a tree's merges are
// never all in memory twice. Each of these functions takes over its value.
static void put(const char *before, json_t *value)
{
    fputs(before, stdout);
    json_dumpf(value, stdout, JSON_ENCODE_ANY);
    json_decref(value);
}

static void put_member(const char *key, json_t *value)
{
    printf(",\n  \"%s\": ", key);
    put("", value);
}

static void open_list(const char *key)
{
    printf(",\n  \"%s\": [", key);
}

static void put_item(size_t place, json_t *value)
{
    put(place ? ",\n    " : "\n    ", value);
}

static void close_list(void)
{
    fputs("\n  ]", stdout);
}

static void open_report(const Dataset *dataset)
{
    json_t *features = json_array();
    for (size_t i = 0; i < dataset->values.columns; i++)
        json_array_append_new(features, json_string(dataset_feature_name(dataset, i)));
    put("{\n  \"input\": ",
        json_pack("{so so so ss? so so}", "rows", count(dataset->values.rows), "dropped_rows",
                  count(dataset->dropped_rows), "features", features, "label",
                  dataset->table->label_name, "classes", count(dataset->table->class_count),
                  "filled_cells", count(dataset->filled_cells)));
}

static void close_report(const Session *session)
{
    if (session->request->timing) {
        json_t *timing = json_object();
        Stage last = session->claims->len > 0 ? STAGE_WRITE : STAGE_CLUSTER;
        for (Stage stage = 0; stage <= last; stage++)
            json_object_set_new(timing, stage_names[stage], number(session->seconds[stage]));
        put_member("timing", timing);
    }
    fputs("\n}\n", stdout);
}

static json_t *initial_rows(const Run *run, const Grouping *grouping)
{
    const size_t *rows = run_initial_rows(run);
    if (!rows)
        return json_null();
    json_t *array = json_array();
    for (size_t i = 0; i < grouping->k; i++)
        json_array_append_new(array,
                              count(dataset_table_row(grouping->space->dataset, rows[i]) + 1));
    return array;
}

static json_t *iteration_object(const Run *run, size_t index)
{
    static const char *const arrivals[] = {[ARRIVAL_SEEDS] = "seeds",
                                           [ARRIVAL_MEANS] = "means",
                                           [ARRIVAL_BY_HAND] = "move",
                                           [ARRIVAL_SEARCH] = "search"};
    const Iteration *step = run_iteration(run, index);
    json_t *object = json_pack("{so so so}", "iteration", count(index + 1), "purity",
                               number(step->purity), "sse", number(step->sse));
    if (run_options(run)->with_error)
        json_object_set_new(object, "error", number(step->error));
    json_object_set_new(object, "moved", count(step->moved));
    json_object_set_new(object, "shift", number(step->shift));
    json_object_set_new(object, "reseeded", count(step->reseeded));
    json_object_set_new(object, "from", json_string(arrivals[step->arrival]));
    json_object_set_new(object, "sizes", counts(step->sizes, step->centres.rows));
    json_object_set_new(object, "centres", numbers(step->centres));
    return object;
}

static json_t *result_object(const Grouping *grouping, double purity, double sse, double error)
{
    g_auto(Matrix) in_file = grouping_file_centres(grouping);
    return json_pack("{so so so so so}", "purity", number(purity), "sse", number(sse), "error",
                     number(error), "sizes", counts(grouping->sizes, grouping->k),
                     "centres_in_file_units", numbers(in_file));
}

void json_report_run(const Session *session, const Run *run, const Grouping *grouping)
{
    open_report(grouping->space->dataset);
    put_member("k", count(grouping->k));
    put_member("initial_rows", initial_rows(run, grouping));
    open_list("iterations");
    for (size_t i = 0; i < run_length(run); i++)
        put_item(i, iteration_object(run, i));
    close_list();

    const RunResult *result = run_result(run);
    put_member("converged", json_boolean(result->converged));
    json_t *object = result_object(grouping, result->purity, result->sse, result->error);
    if (run_options(run)->best)
        json_object_set_new(object, "sse_before_search", number(result->sse_before_search));
    put_member("result", object);
    close_report(session);
}

void json_report_tree(const Session *session, const Space *space, const Tree *tree,
                      const Grouping *cut)
{
    open_report(space->dataset);
    put_member("linkage", json_string(linkage_names[tree->linkage]));
    open_list("merges");
    for (size_t i = 0; i + 1 < tree->rows; i++) {
        const Merge *merge = &tree->merges[i];
        put_item(i, json_pack("[oooo]", count(merge->left), count(merge->right),
                              number(merge->height), count(merge->size)));
    }
    close_list();
    if (cut) {
        double sse = 0;
        double error = 0;
        grouping_measure(cut, &sse, &error);
        put_member("k", count(cut->k));
        put_member("result", result_object(cut, grouping_purity(cut), sse, error));
    }
    close_report(session);
}

static json_t *sweep_entry_object(const SweepEntry *entry)
{
    const RunResult *result = run_result(entry->run);
    const Scores *scores = &entry->scores;
    return json_pack("{so so so so so so so so so so sb}", "k", count(entry->k), "sse",
                     number(result->sse), "error", number(result->error), "silhouette",
                     number(scores->silhouette), "silhouette_rows", count(scores->silhouette_rows),
                     "calinski_harabasz", number(scores->calinski_harabasz), "davies_bouldin",
                     number(scores->davies_bouldin), "purity", number(scores->purity),
                     "adjusted_rand", number(scores->adjusted_rand), "sizes",
                     counts(result->sizes, entry->k), "converged", result->converged);
}

void json_report_sweep(const Session *session, const Space *space, const Sweep *sweep)
{
    open_report(space->dataset);
    open_list("sweep");
    for (size_t i = 0; i < sweep->count; i++)
        put_item(i, sweep_entry_object(&sweep->entries[i]));
    close_list();
    put_member("suggested_k", sweep->suggested_k ? count(sweep->suggested_k) : json_null());
    put_member("reason", json_string(sweep->reason));
    close_report(session);
}
