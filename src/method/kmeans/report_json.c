#include "method/kmeans/report.h"

#include "method/kmeans/run.h"
#include "method/summary.h"

static json_t *iteration_object(const void *run, size_t index)
{
    const Iteration *step = run_iteration(run, index);
    json_t *object = json_pack("{so so so}", "iteration", json_of_count(index + 1), "purity",
                               json_of_number(step->purity), "sse", json_of_number(step->sse));
    if (run_options(run)->with_distance_sums)
        json_object_set_new(object, "error", json_of_number(step->distance_sum));
    json_object_set_new(object, "moved", json_of_count(step->moved));
    json_object_set_new(object, "shift", json_of_number(step->shift));
    json_object_set_new(object, "reseeded", json_of_count(step->reseeded));
    json_object_set_new(object, "from", json_string(arrival_name(step->arrival)));
    json_object_set_new(object, "sizes", json_of_counts(step->sizes, step->centres.rows));
    json_object_set_new(object, "centres", json_of_matrix(step->centres));
    return object;
}

void kmeans_print_json(const Fit *fit)
{
    const Run *run = fit->state;
    json_report_member("k", json_of_count(fit->result->k));
    json_report_member("initial_rows", summary_json_rows(fit->space->dataset, run_initial_rows(run),
                                                         fit->result->k));
    json_report_list("iterations", run_length(run), iteration_object, run);
    json_report_member("converged", json_boolean(fit->result->converged));
    json_t *result = summary_json_clusters(fit->space, fit->result);
    if (run_options(run)->best)
        json_object_set_new(result, "sse_before_search",
                            json_of_number(run_sse_before_search(run)));
    json_report_member("result", result);
}
