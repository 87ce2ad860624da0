#include "method/kmeans/report.h"

#include "method/kmeans/run.h"
#include "method/summary.h"

static json_t *initial_rows(const Fit *fit)
{
    const size_t *rows = run_initial_rows(fit->state);
    if (!rows)
        return json_null();
    json_t *array = json_array();
    for (size_t i = 0; i < fit->result->k; i++)
        json_array_append_new(array,
                              json_of_count(dataset_table_row(fit->space->dataset, rows[i]) + 1));
    return array;
}

static json_t *iteration_object(const void *run, size_t index)
{
    static const char *const arrivals[] = {[ARRIVAL_SEEDS] = "seeds",
                                           [ARRIVAL_MEANS] = "means",
                                           [ARRIVAL_BY_HAND] = "move",
                                           [ARRIVAL_SEARCH] = "search"};
    const Iteration *step = run_iteration(run, index);
    json_t *object = json_pack("{so so so}", "iteration", json_of_count(index + 1), "purity",
                               json_of_number(step->purity), "sse", json_of_number(step->sse));
    if (run_options(run)->with_distance_sums)
        json_object_set_new(object, "error", json_of_number(step->distance_sum));
    json_object_set_new(object, "moved", json_of_count(step->moved));
    json_object_set_new(object, "shift", json_of_number(step->shift));
    json_object_set_new(object, "reseeded", json_of_count(step->reseeded));
    json_object_set_new(object, "from", json_string(arrivals[step->arrival]));
    json_object_set_new(object, "sizes", json_of_counts(step->sizes, step->centres.rows));
    json_object_set_new(object, "centres", json_of_matrix(step->centres));
    return object;
}

void kmeans_print_json(const Fit *fit)
{
    const Run *run = fit->state;
    json_report_member("k", json_of_count(fit->result->k));
    json_report_member("initial_rows", initial_rows(fit));
    json_report_list("iterations", run_length(run), iteration_object, run);
    json_report_member("converged", json_boolean(fit->result->converged));
    json_t *result = summary_json_clusters(fit->space, fit->result);
    if (run_options(run)->best)
        json_object_set_new(result, "sse_before_search",
                            json_of_number(run_sse_before_search(run)));
    json_report_member("result", result);
}
