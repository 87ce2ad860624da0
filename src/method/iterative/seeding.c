#include "method/iterative/run.h"

#include "util/blocks.h"
#include "util/memory.h"

#include <math.h>

enum { BLOCK_ROWS = 1024 };

GRand *chance_new(uint32_t seed, Chance use)
{
    return g_rand_new_with_seed_array((const uint32_t[]){seed, use}, 2);
}

// An index drawn with a chance in proportion to its weight. Some weight must be positive.
static size_t draw_weighted(GRand *random, const double *weights, size_t count)
{
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += weights[i];
    double left = g_rand_double(random) * total;
    size_t drawn = 0;
    for (size_t i = 0; i < count && left >= 0; i++) {
        if (weights[i] > 0)
            drawn = i;
        left -= weights[i];
    }
    return drawn;
}

// Lowers each weight to the squared distance from `centre`, and returns their sum.
static double lower_weights(Matrix block, const double *centre, bool first, double *weights)
{
    double sum = 0;
    for (size_t row = 0; row < block.rows; row++) {
        double distance = squared_distance(matrix_row(block, row), centre, block.columns);
        double before = first ? INFINITY : weights[row];
        weights[row] = MIN(before, distance);
        sum += weights[row];
    }
    return sum;
}

// Arthur and Vassilvitskii's k-means++: a row's chance to be the next seed is in proportion to its
// squared distance from the nearest seed so far.
static bool plus_plus(Matrix points, size_t k, uint32_t seed, size_t *rows, Job *job,
                      GError **error)
{
    memory_autofree double *weights = memory_new(double, points.rows, error);
    if (!weights)
        return false;
    size_t blocks = blocks_needed(points.rows, BLOCK_ROWS);
    g_autofree double *block_weights = g_new(double, blocks);
    g_autoptr(GRand) random = chance_new(seed, CHANCE_PLUS_PLUS);

    rows[0] = (size_t)g_rand_int_range(random, 0, (int32_t)points.rows);
    for (size_t next = 1; next < k && !job_cancelled(job); next++) {
        const double *latest = matrix_row(points, rows[next - 1]);
#pragma omp parallel for schedule(static) if (pass_wants_threads(matrix_size(points)))
        for (size_t first = 0; first < points.rows; first += BLOCK_ROWS)
            block_weights[first / BLOCK_ROWS] =
                lower_weights(matrix_slice_at_most(points, first, BLOCK_ROWS), latest, next == 1,
                              weights + first);
        size_t first = draw_weighted(random, block_weights, blocks) * BLOCK_ROWS;
        size_t count = MIN(BLOCK_ROWS, points.rows - first);
        rows[next] = first + draw_weighted(random, weights + first, count);
    }
    return job_continues(job, error);
}

bool seeding_choose(Matrix points, const MethodOptions *options, uint32_t seed, size_t *rows,
                    Matrix centres, Job *job, GError **error)
{
    size_t k = options->k;
    Start start = options->start;
    if (start.kind == START_CENTRES) {
        memcpy(centres.values, start.values->data, k * points.columns * sizeof(double));
        return true;
    }
    g_autofree size_t *own_rows = rows ? NULL : g_new0(size_t, k);
    rows = rows ? rows : own_rows;
    if (start.kind == START_ROWS)
        memcpy(rows, start.values->data, k * sizeof *rows);
    else if (start.kind == START_RANDOM)
        permutation_start(options->rng, seed, points.rows, k, rows);
    else if (!plus_plus(points, k, seed, rows, job, error))
        return false;
    for (size_t cluster = 0; cluster < k; cluster++)
        matrix_set_row(centres, cluster, matrix_row(points, rows[cluster]));
    return true;
}
