#include "task/check/search.h"

#include "util/blocks.h"
#include "util/memory.h"

static double manhattan_distance(const double *a, const double *b, size_t dimensions)
{
    double sum = 0;
    for (size_t i = 0; i < dimensions; i++)
        sum += fabs(a[i] - b[i]);
    return sum;
}

uint32_t path_nearest(const double *point, Matrix centres, bool manhattan)
{
    if (!manhattan)
        return nearest_centre(point, centres);
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t cluster = 0; cluster < centres.rows; cluster++) {
        double distance = manhattan_distance(point, matrix_row(centres, cluster), centres.columns);
        nearest = distance < least ? cluster : nearest;
        least = MIN(distance, least);
    }
    return nearest;
}

void path_assign(Matrix points, Matrix centres, bool manhattan, uint32_t *labels)
{
    if (!manhattan) {
        assign_nearest(points, centres, labels);
        return;
    }
#pragma omp parallel for schedule(static) if (pass_wants_threads(matrix_size(points)))
    for (size_t row = 0; row < points.rows; row++)
        labels[row] = path_nearest(matrix_row(points, row), centres, true);
}

// Means do not minimise Manhattan distances, so the centres may come back to where they were.
static bool iterate_by_manhattan(void *engine, Iteration *iteration, GError **error)
{
    Path *path = engine;
    Matrix points = path->run->observations.points, from = iteration->from;
    memory_autofree uint32_t *labels = labels_new(points.rows);
    path_assign(points, from, true, labels);
    g_auto(Matrix) means = cluster_means(points, labels, from.rows);
    size_t size = matrix_size(from), done = run_length(path->run);
    double *to = iteration->centres.values;
    for (size_t i = 0; i < size; i++)
        to[i] = isnan(means.values[i]) ? from.values[i] : means.values[i];
    double shift = manhattan_distance(from.values, to, size);
    iteration->converged = shift < path->run->options.tolerance || shift == 0;
    path->first_end = done + 1;
    for (size_t state = 0; state < done && !iteration->converged; state++)
        if (manhattan_distance(path_centres(path, state).values, to, size) == 0) {
            iteration->converged = true;
            path->first_end = state + 1;
        }
    return job_continues(path->job, error);
}

bool path_follow(Path *path, Matrix points, const int *decisions, const MethodOptions *options,
                 Job *job)
{
    *path = (Path){run_new((Observations){.points = points}, options), job,
                   .manhattan = decisions[DECISION_MANHATTAN]};
    MethodOptions *own = &path->run->options;
    own->rng = (RngKind)decisions[DECISION_RNG];
    g_autofree size_t *rows = g_new0(size_t, own->k);
    g_auto(Matrix) seeds = matrix_new(own->k, points.columns);
    if (!run_options_check(own, points, job, NULL) ||
        !seeding_choose(points, own, own->seed, rows, seeds, job, NULL))
        return false;
    // Past either end, an index comes round to the other, as -1 does in Python.
    int offset = decisions[DECISION_ROW_OFFSET];
    for (size_t i = 0; offset != 0 && i < own->k; i++) {
        rows[i] = (size_t)((gssize)(rows[i] + points.rows) + offset) % points.rows;
        matrix_set_row(seeds, i, matrix_row(points, rows[i]));
    }
    if (path->manhattan)
        return run_converge(path->run, ARRIVAL_SEEDS, seeds, iterate_by_manhattan, path, NULL,
                            NULL);
    GArray *centres = g_array_new(FALSE, FALSE, sizeof(double));
    g_array_append_vals(centres, seeds.values, (guint)matrix_size(seeds));
    method_options_set_start(own, (Start){.kind = START_CENTRES, .values = centres});
    bool done = kmeans_compute(path->run, job, NULL);
    path->first_end = run_length(path->run);
    return done;
}
