// k-means as a row of the method table. Its state is a Run, and its steps are the iterations.
#include "method/classifier.h"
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

static bool save(const Fit *fit, json_t *json, GError **error)
{
    if (!saved_numbers_fit(matrix_size(fit->result->centres), error))
        return false;
    json_object_set_new(json, "centres", json_of_matrix(fit->result->centres));
    return true;
}

static void centres_free(void *centres)
{
    matrix_clear(centres);
    g_free(centres);
}

static void *load(json_t *json, size_t k, size_t dimensions, GError **error)
{
    Matrix *centres = g_new0(Matrix, 1);
    if (!saved_matrix(json, "centres", k, dimensions, centres, error))
        g_clear_pointer(&centres, centres_free);
    return centres;
}

static bool classify(const void *centres, Matrix points, uint32_t *labels, Job *job, GError **error)
{
    assign_nearest(points, *(const Matrix *)centres, labels);
    return job_continues(job, error);
}

// A new row joins the nearest centre.
static const Classifier classifier = {
    .save = save,
    .load = load,
    .free_state = centres_free,
    .classify = classify,
};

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
    .classifier = &classifier,
    .describe = describe,
    .print = kmeans_print,
    .print_json = kmeans_print_json,
    .warn = kmeans_warn,
};
