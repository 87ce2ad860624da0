// The Gaussian mixture as a row of the method table. Its state is a MixtureRun, and its steps are
// the iterations.
#include "method/mixture/report.h"
#include "method/mixture/run.h"
#include "method/mixture/shares.h"
#include "method/start.h"

static bool start(Fit *fit, Job *job, GError **error)
{
    g_auto(MethodOptions) options = method_options_copy(&fit->recipe->options);
    if (!start_resolve(&options, fit->space, job, error))
        return false;
    fit->state = mixture_run_new(space_observations(fit->space), &options);
    return true;
}

static size_t steps(const Fit *fit)
{
    return mixture_run_length(fit->state);
}

// Each row by its largest share, under the bells that the iteration fitted.
static Clustering *clustering(const Fit *fit, size_t step)
{
    const Mixture *mixture = mixture_run_iteration(fit->state, step)->mixture;
    uint32_t *labels = labels_new(fit->space->points.rows);
    mixture_assign(mixture, fit->space->points, labels);
    Clustering *clustering = clustering_of_labels(space_observations(fit->space), labels,
                                                  mixture->means.rows, &mixture->means);
    clustering->converged = false;
    return clustering;
}

static bool compute(Fit *fit, Job *job, GError **error)
{
    if (!mixture_run_compute(fit->state, job, error))
        return false;
    fit->result = clustering(fit, steps(fit) - 1);
    fit->result->converged = mixture_run_result(fit->state)->converged;
    fit->criterion = mixture_run_result(fit->state)->bic;
    return true;
}

static char *describe(const Fit *fit)
{
    return g_strdup_printf("a Gaussian mixture with %s covariances",
                           covariance_names[mixture_run_result(fit->state)->last->mixture->kind]);
}

extern const Classifier mixture_classifier;

const Method gmm_method = {
    .name = "gmm",
    .title = "Gaussian mixture",
    .uses = USES_K | USES_ITERATION | USES_SEARCH | USES_COVARIANCE,
    .has = HAS_CENTRES,
    .criterion = "BIC",
    .start = start,
    .compute = compute,
    .free_state = (GDestroyNotify)mixture_run_free,
    .steps = steps,
    .clustering = clustering,
    .classifier = &mixture_classifier,
    .describe = describe,
    .print = mixture_print,
    .print_json = mixture_print_json,
    .warn = mixture_warn,
};
