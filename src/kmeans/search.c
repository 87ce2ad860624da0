// Each trial disturbs the best centres so far, lets them settle, and is kept if it is better.
// Breaths mend the large faults quickly. Random swaps (Fränti and Kivijärvi, 2000) and Hartigan's
// moves then find what breaths cannot see.
#include "kmeans/search.h"

#include "kmeans/breathing.h"
#include "kmeans/hartigan.h"
#include "kmeans/lloyd.h"
#include "kmeans/matching.h"
#include "kmeans/rows.h"
#include "kmeans/seeding.h"

#include <math.h>

enum {
    INHALED_ITERATIONS = 5, // with the extra centres
    TRIAL_ITERATIONS = 200,
    CATCH_UP_ITERATIONS = 20, // a trial is given up if it would need more at its present pace
    SMALL_CLUSTER = 200,      // Hartigan's moves are tried where the mean size is below this
    TRIALS_PER_SWAP = 2,
    FAILURES_PER_CENTRE = 60, // in a row, after which nothing more is expected
};

// Effort is counted in iterations. Any search may take this many, and small ones as many more as
// fit in SMALL_WORK.
static const double LEAST_ITERATIONS = 300;
static const double ITERATIONS_PER_CENTRE = 8;
static const double MOST_ITERATIONS = 1200;

// Work is in differences taken by the vector kernel, of which a core does some 50 a nanosecond.
static const double SMALL_WORK = 4e9;
static const double ROW_WORK = 150;
static const double SCALAR_WORK = 30; // of one difference taken outside the kernel

// A trial has settled when an iteration gains less than this share of one cluster's sse.
static const double SETTLED = 1e-4;

typedef struct {
    Partition *partition;
    Job *job;
    GRand *random;
    Matrix best;
    Matrix trial;
    Matrix next;
    double best_sse;
    double trial_sse;
    double effort; // in iterations
} Search;

static double iteration_work(const Search *search)
{
    Matrix points = search->partition->observations.points;
    double centres = (double)search->best.rows;
    double columns = (double)points.columns;
    return (double)points.rows * (ROW_WORK + (centres + 8) * (columns + 2)) +
           centres * (columns + 8) * 10 * SCALAR_WORK;
}

static double effort_allowed(const Search *search)
{
    double by_centres = LEAST_ITERATIONS + ITERATIONS_PER_CENTRE * (double)search->best.rows;
    return MAX(MIN(by_centres, MOST_ITERATIONS), SMALL_WORK / iteration_work(search));
}

// For measuring so many points against every centre, one at a time.
static void count_scalar_work(Search *search, size_t points)
{
    double differences = (double)(points * search->best.rows * (search->best.columns + 2));
    search->effort += differences * SCALAR_WORK / iteration_work(search);
}

// One iteration, after which the trial's centres are the means of the partition's clusters.
// False if it changed nothing.
static bool step(Search *search)
{
    search->next.rows = search->trial.rows;
    Iteration iteration = {.from = search->trial, .centres = search->next};
    if (!lloyd_iterate(search->partition, &iteration, NULL, search->job, NULL))
        return false;
    search->next = iteration.from;
    search->trial = iteration.centres;
    search->trial_sse = tally_sse(&search->partition->tally, search->trial);
    search->effort++;
    return iteration.shift > 0;
}

// Iterates while the trial gains enough, and has a hope of getting below `goal`.
static void settle(Search *search, size_t most, double goal)
{
    double before = INFINITY;
    for (size_t count = 0; count < most && step(search); count++) {
        double sse = search->trial_sse;
        double gain = before - sse;
        if (gain < SETTLED * sse / (double)search->best.rows ||
            gain * CATCH_UP_ITERATIONS < sse - goal)
            break;
        before = sse;
    }
}

// Hartigan's moves gain about as much as moving a few rows of each cluster does.
static void polish(Search *search)
{
    size_t rows = search->partition->observations.points.rows;
    double mean_size = (double)rows / (double)search->best.rows;
    if (mean_size >= SMALL_CLUSTER || search->trial_sse > search->best_sse * (1 + 1 / mean_size) ||
        job_cancelled(search->job))
        return;
    size_t passes = hartigan_refine(search->partition, search->trial, search->job);
    count_scalar_work(search, passes * rows);
    if (passes > 1)
        settle(search, TRIAL_ITERATIONS, search->best_sse);
}

static void breathe(Search *search, size_t depth)
{
    step(search);
    if (job_cancelled(search->job))
        return;
    breathe_in(search->partition, &search->trial, depth, search->random);
    settle(search, INHALED_ITERATIONS, INFINITY);
    count_scalar_work(search, search->trial.rows);
    breathe_out(search->partition, &search->trial, search->best.rows, search->job);
}

static size_t draw_below(Search *search, size_t end)
{
    return (size_t)g_rand_int_range(search->random, 0, (int32_t)end);
}

static void swap(Search *search)
{
    Matrix points = search->partition->observations.points;
    size_t centre = draw_below(search, search->trial.rows);
    rows_set(search->trial, centre, matrix_row(points, draw_below(search, points.rows)));
}

// A breath of `depth` centres, or a swap for a depth of 0. True if it did better.
static bool attempt(Search *search, size_t depth)
{
    rows_copy(&search->trial, search->best);
    if (depth > 0)
        breathe(search, depth);
    else
        swap(search);
    settle(search, TRIAL_ITERATIONS, search->best_sse);
    if (sse_is_lower(search->trial_sse, search->best_sse) ||
        sse_is_lower(search->best_sse, search->trial_sse))
        polish(search);
    if (job_cancelled(search->job) || !sse_is_lower(search->trial_sse, search->best_sse))
        return false;
    rows_copy(&search->best, search->trial);
    search->best_sse = search->trial_sse;
    return true;
}

// Breaths start deep and grow shallower as they fail. After that, swaps take turns with breaths of
// any depth.
static void explore(Search *search)
{
    size_t k = search->best.rows;
    size_t deepest = MIN(search->partition->capacity - k, k);
    size_t depth = deepest;
    size_t failures = 0;
    double allowed = effort_allowed(search);
    while (search->effort < allowed && failures < FAILURES_PER_CENTRE * k && search->best_sse > 0 &&
           !job_cancelled(search->job)) {
        bool better;
        if (depth > 0) {
            better = attempt(search, depth);
            depth = better ? depth : depth * 2 / 3;
        } else {
            bool swaps = draw_below(search, TRIALS_PER_SWAP) == 0;
            better = attempt(search, swaps ? 0 : 1 + draw_below(search, deepest));
        }
        failures = better ? 0 : failures + 1;
        job_report(search->job, (size_t)MIN(search->effort, allowed), (size_t)allowed);
    }
}

bool search_centres(Partition *partition, Matrix centres, uint32_t seed, bool *improved, Job *job,
                    GError **error)
{
    g_autoptr(GRand) random = chance_new(seed, CHANCE_SEARCH);
    g_auto(Matrix) best = rows_new(centres.rows, centres.columns);
    g_auto(Matrix) trial = rows_new(partition->capacity, centres.columns);
    g_auto(Matrix) next = rows_new(partition->capacity, centres.columns);
    rows_copy(&best, centres);
    double sse = partition_sse(partition);
    Search search = {partition, job, random, best, trial, next, .best_sse = sse};
    if (centres.rows > 1)
        explore(&search);
    *improved = search.best_sse < sse;
    if (*improved)
        centres_replace(centres, best);
    return job_continues(job, error);
}
