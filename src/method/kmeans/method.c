// k-means as a row of the method table. Its state is a Run, and its steps are the iterations.
#include "method/clustering.h"
#include "method/kmeans/kmeans.h"

static bool start(Fit *fit, Job *job, GError **error)
{
    if (!run_start(fit, job, error))
        return false;
    // A fixed tolerance means nothing in units that could be of any size.
    MethodOptions *options = &((Run *)fit->state)->options;
    if (isnan(options->tolerance))
        options->tolerance = fit->space->options.scale == SCALE_Z ? USUAL_TOLERANCE : 0;
    return true;
}

static bool compute(Fit *fit, Job *job, GError **error)
{
    if (!kmeans_compute(fit->state, job, error))
        return false;
    fit->result = clustering_ref(((Run *)fit->state)->result);
    return true;
}

// The rows as the iteration assigned them, before its centres moved.
static Clustering *clustering(const Fit *fit, size_t step)
{
    const Iteration *iteration = run_iteration(fit->state, step);
    Observations observations = space_observations(fit->space);
    size_t k = iteration->from.rows;
    uint32_t *labels = labels_new(observations.points.rows);
    assign_nearest(observations.points, iteration->from, labels);
    return clustering_new((Clustering){
        .k = k,
        .labels = labels,
        .sizes = g_memdup2(iteration->sizes, k * sizeof(size_t)),
        .centres = iteration->from,
        .class_counts =
            g_memdup2(iteration->class_counts, k * observations.class_count * sizeof(uint32_t)),
        .purity = iteration->purity,
        .sse = iteration->sse,
        .distance_sum = iteration->distance_sum,
    });
}

static char *describe(G_GNUC_UNUSED const Fit *fit)
{
    return g_strdup("k-means");
}

extern const Classifier kmeans_classifier;

const Method kmeans_method = {
    .name = "kmeans",
    .title = "k-means",
    .uses = USES_K | USES_ITERATION | USES_SEARCH | USES_DISTANCE_SUMS,
    .has = HAS_CENTRES | HAS_JUMPS,
    .start = start,
    .compute = compute,
    .free_state = (GDestroyNotify)run_free,
    .steps = run_steps,
    .clustering = clustering,
    .classifier = &kmeans_classifier,
    .describe = describe,
    .print = kmeans_print,
    .print_json = kmeans_print_json,
    .warn = kmeans_warn,
};
