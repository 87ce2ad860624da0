#include "method/trial.h"

#include "space/pca/pca.h"
#include "space/sample.h"
#include "util/equal_rows.h"
#include "util/memory.h"

enum {
    ROWS_PER_CLUSTER = 50,
    MOST_VALUES = 1 << 21, // beyond which wide points are projected
    FEWEST_COMPONENTS = 48,
    // Up to this many values, a thread for each trial does better than all threads on each in turn.
    THREAD_EACH_VALUES = 1 << 19,
};

static void replace_points(TrialRows *trial, Matrix points)
{
    space_unref(trial->space);
    trial->space = space_of_points(points);
}

// Where nearly all rows are alike, a sample may have too few others for k clusters.
bool trial_rows_sample(TrialRows *trial, Space *space, size_t usual_rows, size_t k, Job *job,
                       GError **error)
{
    Matrix all = space->points;
    size_t count = MAX(usual_rows, ROWS_PER_CLUSTER * MIN(k, all.rows));
    *trial =
        (TrialRows){.space = space_ref(space), .rows = sample_rows(all.rows, MIN(count, all.rows))};
    if (count >= all.rows)
        return true;
    Matrix points = matrix_alloc(count, all.columns, error);
    if (!points.values)
        return false;
    matrix_gather(points, all, trial->rows);
    size_t distinct = distinct_rows(points, k, job);
    trial->sampled = distinct == k || distinct == distinct_rows(all, k, job);
    replace_points(trial, points);
    if (trial->sampled)
        return true;
    trial_rows_clear(trial);
    return trial_rows_sample(trial, space, all.rows, k, job, error);
}

// The means of k clusters span fewer than k dimensions, and the leading components hold them.
bool trial_rows_choose(TrialRows *trial, Space *space, size_t usual_rows, size_t k, Job *job,
                       GError **error)
{
    if (!trial_rows_sample(trial, space, usual_rows, k, job, error))
        return false;
    Matrix points = trial->space->points;
    size_t count = MAX(k, FEWEST_COMPONENTS);
    trial->projected = matrix_size(points) > MOST_VALUES && points.columns > 2 * count;
    if (!trial->projected)
        return true;
    bool done = leading_project(points, space->dataset, count, &points, job, error);
    replace_points(trial, points);
    return done;
}

bool labels_share_out_noise(Matrix points, uint32_t *labels, size_t k, GError **error)
{
    memory_autofree uint32_t *nearest = memory_new(uint32_t, points.rows, error);
    g_auto(Matrix) means = cluster_means(points, labels, k);
    g_autofree uint32_t *clusters = g_new0(uint32_t, k);
    means.rows = 0;
    for (uint32_t cluster = 0; cluster < k; cluster++)
        if (!isnan(matrix_row(means, cluster)[0])) {
            clusters[means.rows] = cluster;
            matrix_set_row(means, means.rows++, matrix_row(means, cluster));
        }
    if (!nearest || means.rows == 0)
        return nearest != NULL;
    assign_nearest(points, means, nearest);
    for (size_t row = 0; row < points.rows; row++)
        if (labels[row] == k)
            labels[row] = clusters[nearest[row]];
    return true;
}

Clustering *trial_rows_extend(const TrialRows *trial, const Space *whole, const Clustering *part,
                              GError **error)
{
    memory_autofree uint32_t *labels = memory_new(uint32_t, whole->points.rows, error);
    if (!labels)
        return NULL;
    for (size_t row = 0; row < whole->points.rows; row++)
        labels[row] = trial->nearest && trial->nearest[row] < trial->space->points.rows
                          ? part->labels[trial->nearest[row]]
                          : (uint32_t)part->k;
    for (size_t i = 0; i < trial->space->points.rows; i++)
        labels[trial->rows[i]] = part->labels[i];
    if (trial->sampled && !trial->nearest &&
        !labels_share_out_noise(whole->points, labels, part->k, error))
        return NULL;
    Clustering *clustering =
        clustering_of_labels(space_observations(whole), g_steal_pointer(&labels), part->k, NULL);
    clustering->converged = part->converged;
    return clustering;
}

void trial_rows_clear(TrialRows *trial)
{
    g_clear_pointer(&trial->nearest, memory_free);
    g_clear_pointer(&trial->space, space_unref);
    g_clear_pointer(&trial->rows, g_free);
}

Recipe trial_recipe(const Recipe *recipe, size_t k)
{
    Recipe trial = *recipe;
    trial.options.k = k;
    trial.options.start = (Start){.kind = START_PLUS_PLUS};
    trial.options.moves = NULL;
    trial.options.best = recipe->method->uses & USES_SEARCH;
    trial.options.among_trials = true;
    trial.options.with_distance_sums = false;
    return trial;
}

bool trial_run(Fit *fit, Job *job, GError **error)
{
    const Method *method = fit->recipe->method;
    if (!method->compute)
        return method->start(fit, job, error);
    return method->start(fit, job_part(job, 0, 0.1), error) &&
           method->compute(fit, job_part(job, 0.1, 1), error);
}

void trial_clear(Fit *fit)
{
    if (fit->state)
        fit->recipe->method->free_state(g_steal_pointer(&fit->state));
    g_clear_pointer(&fit->result, clustering_unref);
}

bool trial_each(Attempt attempt, void *context, size_t count, Matrix points, Job *job,
                GError **error)
{
    g_autofree GError **errors = g_new0(GError *, count);
    bool side_by_side = count > 1 && matrix_size(points) <= THREAD_EACH_VALUES;
    atomic_size_t done = 0;
#pragma omp parallel for schedule(dynamic) if (side_by_side)
    for (size_t i = count; i > 0; i--) {
        double from = (double)done / (double)count;
        Job *part = job_part(job, from, side_by_side ? from : from + 1 / (double)count);
        if (job_continues(job, &errors[i - 1]))
            attempt(context, i - 1, part, &errors[i - 1]);
        job_report(job, ++done, count);
    }

    bool failed = false;
    for (size_t i = 0; i < count; i++)
        if (errors[i]) {
            g_propagate_error(failed ? NULL : error, errors[i]);
            failed = true;
        }
    return !failed;
}
