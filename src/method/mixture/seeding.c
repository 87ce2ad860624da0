#include "method/mixture/seeding.h"

#include "method/kmeans/check.h"
#include "method/kmeans/seeding.h"
#include "method/mixture/run.h"
#include "method/start.h"

size_t mixture_start_count(const MethodOptions *options)
{
    if (options->best)
        return BEST_STARTS;
    return start_is_random(options->start) ? MAX(options->restarts, 1) : 1;
}

// The first is the best that k-means' search finds. The others are local minima, since the best
// round clusters need not lead to the best bells.
static bool run_kmeans(const MethodOptions *options, Matrix points, uint32_t number, Matrix centres,
                       Job *job, GError **error)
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
    g_autoptr(Run) run = run_new((Observations){.points = points}, &own);
    if (!run_compute(run, job, error))
        return false;
    matrix_copy(&centres, run_result(run)->centres);
    return true;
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
    size_t count = mixture_start_count(options);
    g_autofree size_t *rows = g_new(size_t, k);
    *starts = matrix_new(count * k, points.columns);
    for (uint32_t i = 0; i < count; i++) {
        Matrix centres = matrix_slice(*starts, i * k, k);
        bool found = options->best ? run_kmeans(&resolved, points, i, centres, job, error)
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
