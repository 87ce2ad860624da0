#include "task/solution/explanation.h"

#include "method/trial.h"
#include "util/equal_rows.h"
#include "util/memory.h"

enum { RESAMPLES = 20, USUAL_ROWS = 5000, FRESH_STARTS = 3 };

// The share of the rows that a bootstrap draws at least once. Repeats would be false clusters.
static const double KEPT_SHARE = 1 - 1 / G_E;

// Of one cluster's sse. Joining two true clusters costs more than this.
static const double CLEAR_LOSS = 0.2;

typedef struct {
    const TrialRows *trial;
    const Clustering *clustering;
    const Recipe *recipe;
    Matrix jaccards; // resamples x k; NaN where a cluster has no row
} Resampling;

// Fills in the rows of the whole that it has.
static Space *resample(const Resampling *resampling, size_t index, uint32_t *rows, GError **error)
{
    Matrix all = resampling->trial->space->points;
    Matrix points = matrix_alloc((size_t)ceil(KEPT_SHARE * (double)all.rows), all.columns, error);
    if (!points.values)
        return NULL;
    const uint32_t seeds[] = {resampling->recipe->options.seed, (uint32_t)index};
    g_autoptr(GRand) random = g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
    for (size_t row = 0, taken = 0; row < all.rows; row++)
        if (g_rand_double(random) * (double)(all.rows - row) < (double)(points.rows - taken)) {
            rows[taken] = resampling->trial->rows[row];
            matrix_set_row(points, taken++, matrix_row(all, row));
        }
    return space_of_points(points);
}

// The old clusters have seen these rows, which alone would win them a near tie.
static bool is_clearly_worse(const Fit *fresh, const Fit *old)
{
    if (old->recipe->method->criterion)
        return !isnan(old->criterion) && !(fresh->criterion <= old->criterion);
    return fresh->result->sse > old->result->sse * (1 + CLEAR_LOSS / (double)old->result->k);
}

// A search on every resample would be slow, and a poor local minimum would pass for instability.
// So the old clusters are one more start, which counts only if every fresh one does worse.
static Clustering *cluster_again(const Recipe *recipe, Space *space, const Clustering *before,
                                 size_t index, Job *job, GError **error)
{
    Recipe fresh = trial_recipe(recipe, distinct_rows(space->points, before->k, job));
    fresh.options.best = false;
    fresh.options.restarts = FRESH_STARTS;
    fresh.options.seed += (uint32_t)index * FRESH_STARTS;
    trial_autoclear Fit fit = {.recipe = &fresh, .space = space};
    if (!trial_run(&fit, job, error))
        return NULL;
    bool all_drawn = fresh.options.k == before->k; // else the old labels run past the new k
    for (size_t cluster = 0; cluster < before->k; cluster++)
        all_drawn &= before->sizes[cluster] > 0;
    if (!(fresh.method->uses & USES_START) || !all_drawn)
        return clustering_ref(fit.result);

    g_autoptr(GArray) centres = g_array_new(FALSE, FALSE, sizeof(double));
    g_array_append_vals(centres, before->centres.values, (guint)matrix_size(before->centres));
    Recipe old = fresh;
    old.options.start = (Start){.kind = START_CENTRES, .values = centres, .labels = before->labels};
    old.options.restarts = 1;
    trial_autoclear Fit from_old = {.recipe = &old, .space = space};
    if (!trial_run(&from_old, job, error))
        return NULL;
    return clustering_ref(is_clearly_worse(&fit, &from_old) ? from_old.result : fit.result);
}

// Sets each old cluster's likeness to its best match.
static bool try_resample(void *context, size_t index, Job *job, GError **error)
{
    const Resampling *resampling = context;
    g_autofree uint32_t *rows = g_new0(uint32_t, resampling->trial->space->points.rows);
    g_autoptr(Space) space = resample(resampling, index, rows, error);
    if (!space)
        return false;
    g_autoptr(Clustering) before =
        clustering_of_sample(resampling->clustering, rows, space->points);
    g_autoptr(Clustering) again =
        cluster_again(resampling->recipe, space, before, index, job, error);
    if (!again)
        return false;
    double *jaccards = matrix_row(resampling->jaccards, index);
    for (size_t cluster = 0; cluster < before->k; cluster++)
        jaccards[cluster] = before->sizes[cluster] > 0 ? 0 : NAN;
    g_autoptr(GArray) overlaps = overlaps_between(before, again, space->points.rows);
    for (guint i = 0; i < overlaps->len; i++) {
        Overlap cell = g_array_index(overlaps, Overlap, i);
        jaccards[cell.group] = MAX(jaccards[cell.group], cell.jaccard);
    }
    return true;
}

static double mean_of_column(Matrix matrix, size_t column)
{
    double sum = 0;
    double count = 0;
    for (size_t row = 0; row < matrix.rows; row++)
        if (!isnan(matrix_row(matrix, row)[column])) {
            sum += matrix_row(matrix, row)[column];
            count++;
        }
    return count > 0 ? sum / count : NAN;
}

bool stability_measure(Stability *stability, Space *space, const Clustering *clustering,
                       const Recipe *recipe, Job *job, GError **error)
{
    *stability = (Stability){0};
    size_t k = clustering->k;
    g_auto(TrialRows) trial = {0};
    if (!trial_rows_choose(&trial, space, USUAL_ROWS, k, job, error))
        return false;
    Recipe adjusted = *recipe;
    bool thins = !recipe->method->thin ||
                 recipe->method->thin(&adjusted.options, trial.space->points.rows, KEPT_SHARE);
    // Options that count on the very rows and distances have no meaning for other points.
    size_t resamples = thins || trial.space == space ? RESAMPLES : 0;
    g_auto(Matrix) jaccards = matrix_new(resamples, k);
    Resampling resampling = {
        .trial = &trial, .clustering = clustering, .recipe = &adjusted, .jaccards = jaccards};
    if (!trial_each(try_resample, &resampling, resamples, trial.space->points, job, error))
        return false;
    *stability = (Stability){
        .jaccards = g_new(double, k), .resamples = resamples, .rows = trial.space->points.rows};
    for (size_t cluster = 0; cluster < k; cluster++)
        stability->jaccards[cluster] = mean_of_column(jaccards, cluster);
    return true;
}

void stability_clear(Stability *stability)
{
    g_clear_pointer(&stability->jaccards, g_free);
}
