#include "method/mixture/seeding.h"

#include "method/kmeans/check.h"
#include "method/kmeans/distinct.h"
#include "method/kmeans/seeding.h"
#include "method/mixture/run.h"
#include "method/mixture/starts.h"
#include "method/start.h"

enum {
    BEST_STARTS = 10,
    UNSTRETCHED_STARTS = 4,
    MOST_HALVINGS = 3,              // of a column, against the others
    LEAST_ROWS_PER_COORDINATE = 50, // of a mean
};

static size_t start_count(const MethodOptions *options)
{
    if (options->best)
        return BEST_STARTS;
    return start_is_random(options->start) ? MAX(options->restarts, 1) : 1;
}

static bool run_kmeans(const MethodOptions *options, Matrix points, Matrix centres, Job *job,
                       GError **error)
{
    g_autoptr(Run) run = run_new((Observations){.points = points}, options);
    if (!run_compute(run, job, error))
        return false;
    matrix_copy(&centres, run_result(run)->centres);
    return true;
}

// For g_free. The columns take factors from 1 down to 1/8 in a random order, which is reversed for
// the other seed of a pair, so that each column has its turn to count for more than any other.
static double *stretch_factors(size_t columns, uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed / 2);
    double *factors = g_new0(double, columns);
    for (size_t column = 0; column < columns; column++) {
        int halvings = (int)((MOST_HALVINGS * column + (columns - 1) / 2) / MAX(columns - 1, 1));
        size_t place = (size_t)g_rand_int_range(random, 0, (int32_t)column + 1);
        factors[column] = factors[place];
        factors[place] = ldexp(1, seed % 2 ? -halvings : halvings - MOST_HALVINGS);
    }
    return factors;
}

// Bells fit the same whatever the features' units, but k-means does not. So it runs on a sample
// whose columns are stretched, and its centres are shrunk back.
static bool run_kmeans_stretched(const MethodOptions *options, Matrix points, Matrix centres,
                                 Job *job, GError **error)
{
    g_autofree double *factors = stretch_factors(points.columns, options->seed);
    g_auto(Matrix) sample = mixture_sample(points, options->k);
    for (size_t i = 0; i < matrix_size(sample); i++)
        sample.values[i] *= factors[i % points.columns];
    if (distinct_rows(sample, options->k, job) < options->k)
        return run_kmeans(options, points, centres, job, error);
    if (!run_kmeans(options, sample, centres, job, error))
        return false;
    for (size_t i = 0; i < matrix_size(centres); i++)
        centres.values[i] /= factors[i % points.columns];
    return true;
}

// The first is the best that k-means' search finds. The others are local minima, since the best
// round clusters need not lead to the best bells.
static bool find_good_start(const MethodOptions *options, Matrix points, uint32_t number,
                            Matrix centres, Job *job, GError **error)
{
    const MethodOptions own = {
        .k = options->k,
        .start = number == 0 ? options->start : (Start){.kind = START_PLUS_PLUS},
        .seed = options->seed + number,
        .rng = options->rng,
        .restarts = number == 0 ? options->restarts : 1,
        .max_iterations = USUAL_MAX_ITERATIONS,
        .best = number == 0,
    };
    // Among few rows, an odd start finds bells that are likelier only by chance.
    bool plenty = points.rows >= LEAST_ROWS_PER_COORDINATE * options->k * points.columns;
    return (plenty && number >= UNSTRETCHED_STARTS ? run_kmeans_stretched
                                                   : run_kmeans)(&own, points, centres, job, error);
}

bool mixture_find_starts(const MethodOptions *options, const Space *space, Matrix *starts, Job *job,
                         GError **error)
{
    Matrix points = space->points;
    g_auto(MethodOptions) resolved = method_options_copy(options);
    if (!start_resolve(&resolved, space, job, error) ||
        !kmeans_options_check(&resolved, points, job, error))
        return false;
    size_t k = options->k;
    size_t count = start_count(options);
    g_autofree size_t *rows = g_new(size_t, k);
    *starts = matrix_new(count * k, points.columns);
    for (uint32_t i = 0; i < count; i++) {
        Matrix centres = matrix_slice(*starts, i * k, k);
        bool found = options->best ? find_good_start(&resolved, points, i, centres, job, error)
                                   : seeding_choose(points, &resolved, options->seed + i, rows,
                                                    centres, job, error);
        if (!found || !job_continues(job, error))
            return false;
    }
    return true;
}

size_t *mixture_initial_rows(const Fit *fit)
{
    g_auto(MethodOptions) options = method_options_copy(&fit->recipe->options);
    if (options.best || !(start_is_random(options.start) || options.start.kind == START_ROWS))
        return NULL;
    Matrix points = fit->space->points;
    uint32_t seed = options.seed + (uint32_t)mixture_run_result(fit->state)->start;
    g_autofree size_t *rows = g_new(size_t, options.k);
    g_auto(Matrix) centres = matrix_new(options.k, points.columns);
    bool chosen = start_resolve(&options, fit->space, NULL, NULL) &&
                  seeding_choose(points, &options, seed, rows, centres, NULL, NULL);
    return chosen ? g_steal_pointer(&rows) : NULL;
}
