// The Gaussian mixture as a row of the method table. Its state is a Run.
#include "method/mixture/em.h"

// Each row by its largest share, under the bells that the iteration fitted.
static Clustering *clustering(const Fit *fit, size_t step)
{
    const Mixture *mixture = run_iteration(fit->state, step)->mixture;
    uint32_t *labels = labels_new(fit->space->points.rows);
    mixture_assign(mixture, fit->space->points, labels);
    Clustering *clustering = clustering_of_labels(space_observations(fit->space), labels,
                                                  mixture->means.rows, &mixture->means);
    clustering->converged = false;
    return clustering;
}

static bool compute(Fit *fit, Job *job, GError **error)
{
    Run *run = fit->state;
    if (!mixture_compute(run, job, error))
        return false;
    fit->result = clustering_ref(run->result);
    fit->criterion = run->collapsed ? NAN : mixture_run_bic(run);
    return true;
}

static char *describe(const Fit *fit)
{
    return g_strdup_printf("a Gaussian mixture with %s covariances",
                           covariance_names[run_latest(fit->state)->mixture->kind]);
}

extern const Classifier mixture_classifier;

const Method gmm_method = {
    .name = "gmm",
    .title = "Gaussian mixture",
    .uses = USES_K | USES_ITERATION | USES_SEARCH | USES_COVARIANCE,
    .has = HAS_CENTRES,
    .criterion = "BIC",
    .start = run_start,
    .compute = compute,
    .free_state = (GDestroyNotify)run_free,
    .steps = run_steps,
    .clustering = clustering,
    .classifier = &mixture_classifier,
    .describe = describe,
    .print = mixture_print,
    .print_json = mixture_print_json,
    .warn = mixture_warn,
};
