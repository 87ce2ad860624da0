#include "task/check/search.h"

#include "method/kmeans/kmeans.h"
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

static void append(Path *path, Matrix centres)
{
    g_array_append_vals(path->centres, centres.values, (guint)matrix_size(centres));
    path->first_end = path->states++;
}

static bool follow_run(Path *path, Matrix points, const MethodOptions *options, Job *job)
{
    g_autoptr(Run) run = run_new((Observations){.points = points}, options);
    if (!kmeans_compute(run, job, NULL))
        return false;
    append(path, run_iteration(run, 0)->from);
    for (size_t i = 0; i < run_length(run); i++)
        append(path, run_iteration(run, i)->centres);
    return true;
}

// Means do not minimise Manhattan distances, so the centres may come back to where they were.
static bool closes_cycle(Path *path)
{
    Matrix last = path_centres(path, path->states - 1);
    for (size_t state = 0; state + 1 < path->states; state++) {
        if (manhattan_distance(path_centres(path, state).values, last.values, matrix_size(last)) ==
            0) {
            path->first_end = state + 1;
            return true;
        }
    }
    return false;
}

static bool follow_manhattan(Path *path, Matrix points, const MethodOptions *options, Job *job)
{
    memory_autofree uint32_t *labels = memory_new(uint32_t, points.rows, NULL);
    g_autofree size_t *rows = g_new(size_t, path->k);
    g_auto(Matrix) seeds = matrix_new(path->k, points.columns);
    if (!labels || !seeding_choose(points, options, options->seed, rows, seeds, job, NULL))
        return false;
    append(path, seeds);
    double shift = 0;
    do {
        Matrix from = path_centres(path, path->states - 1);
        path_assign(points, from, true, labels);
        g_auto(Matrix) means = cluster_means(points, labels, path->k);
        for (size_t i = 0; i < matrix_size(means); i++)
            means.values[i] = isnan(means.values[i]) ? from.values[i] : means.values[i];
        shift = manhattan_distance(from.values, means.values, matrix_size(means));
        append(path, means);
    } while (shift >= options->tolerance && !closes_cycle(path) &&
             path->states - 1 != options->max_iterations && !job_cancelled(job));
    return job_continues(job, NULL);
}

// Past either end, an index comes round to the other, as -1 does in Python.
static bool offset_start(MethodOptions *options, Matrix points, int offset, Job *job)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, TRUE, sizeof(size_t));
    size_t *chosen = &g_array_index(g_array_set_size(rows, (guint)options->k), size_t, 0);
    g_auto(Matrix) seeds = matrix_new(options->k, points.columns);
    if (!seeding_choose(points, options, options->seed, chosen, seeds, job, NULL))
        return false;
    for (size_t i = 0; i < options->k; i++)
        chosen[i] = (size_t)((gssize)(chosen[i] + points.rows) + offset) % points.rows;
    method_options_set_start(options,
                             (Start){.kind = START_ROWS, .values = g_steal_pointer(&rows)});
    return true;
}

bool path_follow(Path *path, Matrix points, const int *decisions, const MethodOptions *options,
                 Job *job)
{
    *path = (Path){.k = options->k,
                   .dimensions = points.columns,
                   .manhattan = decisions[DECISION_MANHATTAN],
                   .centres = g_array_new(FALSE, FALSE, sizeof(double))};
    g_auto(MethodOptions) own = method_options_copy(options);
    own.rng = (RngKind)decisions[DECISION_RNG];
    int offset = decisions[DECISION_ROW_OFFSET];
    if (!run_options_check(&own, points, job, NULL) ||
        (offset != 0 && !offset_start(&own, points, offset, job)))
        return false;
    return (path->manhattan ? follow_manhattan : follow_run)(path, points, &own, job);
}

void path_clear(Path *path)
{
    g_clear_pointer(&path->centres, g_array_unref);
}
