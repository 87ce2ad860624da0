#include "method/mixture/report.h"

#include "method/mixture/run.h"
#include "method/summary.h"

static json_t *iteration_object(const void *run, size_t index)
{
    const MixtureIteration *step = mixture_run_iteration(run, index);
    const Mixture *mixture = step->mixture;
    size_t k = mixture->means.rows;
    json_t *object = json_object();
    json_object_set_new(object, "iteration", json_of_count(index + 1));
    json_object_set_new(object, "log_likelihood", json_of_number(step->log_likelihood));
    json_object_set_new(object, "purity", json_of_number(step->purity));
    json_object_set_new(object, "moved", json_of_count(step->moved));
    json_object_set_new(object, "from", json_string(arrival_name(step->arrival)));
    json_object_set_new(object, "sizes", json_of_counts(step->sizes, k));
    json_object_set_new(object, "centres", json_of_matrix(mixture->means));
    return object;
}

static json_t *component_object(const void *iteration, size_t cluster)
{
    static const char *const states[] = {
        [COMPONENT_SOUND] = "sound",           [COMPONENT_FLAT] = "flat",
        [COMPONENT_EQUAL_ROWS] = "equal rows", [COMPONENT_TOO_FEW_ROWS] = "too few rows",
        [COMPONENT_EMPTY] = "empty",
    };
    const MixtureIteration *step = iteration;
    const Mixture *mixture = step->mixture;
    size_t dimensions = mixture->means.columns;
    Matrix covariance = {matrix_row(mixture->covariances, cluster), dimensions, dimensions};
    return json_pack("{so so so ss}", "weight", json_of_number(mixture->weights[cluster]), "mean",
                     json_of_numbers(matrix_row(mixture->means, cluster), dimensions), "covariance",
                     covariance_is_matrix(mixture->kind)
                         ? json_of_matrix(covariance)
                         : json_of_numbers(covariance.values, mixture->covariances.columns),
                     "state", states[step->states[cluster]]);
}

void mixture_print_json(const Fit *fit)
{
    const MixtureResult *result = mixture_run_result(fit->state);
    size_t k = fit->result->k;
    json_report_member("k", json_of_count(k));
    json_report_member("covariance", json_string(covariance_names[result->last->mixture->kind]));
    json_report_member("initial_rows",
                       summary_json_rows(fit->space->dataset, result->initial_rows, k));
    json_report_list("iterations", mixture_run_length(fit->state), iteration_object, fit->state);
    json_report_member("converged", json_boolean(result->converged));
    json_report_list("components", k, component_object, result->last);
    json_t *summary = summary_json_clusters(fit->space, fit->result);
    json_object_set_new(summary, "log_likelihood", json_of_number(result->last->log_likelihood));
    json_object_set_new(summary, "bic", json_of_number(result->bic));
    json_report_member("result", summary);
}
