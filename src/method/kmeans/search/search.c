// Each trial disturbs the best centres so far, lets them converge, and is kept if it is better.
// Breaths, deep at first, mend the large faults. Random swaps (Fränti and Kivijärvi, 2000) and
// Hartigan's moves then find what breaths cannot see.
#include "method/kmeans/search/search.h"

#include "method/iterative/run.h"
#include "method/kmeans/lloyd.h"
#include "method/scores/scores.h"

#include <math.h>

enum {
    INHALED_ITERATIONS = 5, // with the extra centres
    TRIAL_ITERATIONS = 200,
    CATCH_UP_ITERATIONS = 20, // a trial is given up if it would need more at its present pace
    SMALL_CLUSTER = 200,      // Hartigan's moves are tried where the mean size is below this
    HARTIGAN_PASSES = 8,
    FAILURES_PER_CENTRE = 60, // in a row, after which nothing more is expected
};

// A trial has settled when an iteration gains less than this share of one cluster's sse.
static const double SETTLED = 1e-4;

typedef struct {
    Partition *partition;
    Job *job;
    GRand *random;
    Effort effort;
    size_t failures;
    Matrix best;
    Matrix trial;
    Matrix next;
    double best_sse;
    double trial_sse;
} Search;

// One iteration, after which the trial's centres are the means of the partition's clusters.
// False if it changed nothing.
static bool step(Search *search)
{
    search->next.rows = search->trial.rows;
    Iteration iteration = {.from = search->trial, .centres = search->next};
    if (!partition_assign(search->partition, search->trial, NULL, search->job, NULL) ||
        !lloyd_move(search->partition, &iteration, NULL, search->job, NULL))
        return false;
    search->next = iteration.from;
    search->trial = iteration.centres;
    search->trial_sse = cluster_sums_sse(&search->partition->sums, search->trial);
    search->effort.spent++;
    return iteration.shift > 0;
}

// Iterates while the trial gains enough, and has a hope of getting below `goal`.
static void converge(Search *search, size_t most, double goal)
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

// Hartigan's moves gain about as much as moving one row of each cluster does.
static void polish(Search *search)
{
    size_t rows = search->partition->points.rows;
    double mean_size = (double)rows / (double)search->best.rows;
    double pass_cost = (double)rows * search->effort.lookup_cost;
    double affordable = (search->effort.allowed - search->effort.spent) / pass_cost;
    if (mean_size >= SMALL_CLUSTER || search->trial_sse > search->best_sse * (1 + 1 / mean_size) ||
        affordable < 1 || job_cancelled(search->job))
        return;
    size_t passes = hartigan_refine(search->partition, search->trial,
                                    (size_t)MIN(affordable, HARTIGAN_PASSES), search->job);
    search->effort.spent += (double)passes * pass_cost;
    converge(search, TRIAL_ITERATIONS, search->best_sse);
}

static void breathe(Search *search, size_t depth)
{
    step(search);
    if (job_cancelled(search->job))
        return;
    breathe_in(search->partition, &search->trial, depth, search->random);
    converge(search, INHALED_ITERATIONS, INFINITY);
    search->effort.spent += (double)search->trial.rows * search->effort.lookup_cost;
    breathe_out(search->partition, &search->trial, search->best.rows, search->job);
    converge(search, TRIAL_ITERATIONS, search->best_sse);
}

// A row drawn in proportion to its squared distance from its centre in the latest trial.
static const double *draw_far_row(Search *search)
{
    const Partition *partition = search->partition;
    double left = g_rand_double(search->random) * partition_sse(partition);
    const double *point = partition->points.values;
    for (size_t row = 0; row < partition->points.rows && left >= 0; row++) {
        point = matrix_row(partition->points, row);
        left -= squared_distance(point, matrix_row(partition->centres, partition->labels[row]),
                                 partition->points.columns);
    }
    return point;
}

static size_t draw_below(Search *search, size_t end)
{
    return (size_t)g_rand_int_range(search->random, 0, (int32_t)end);
}

static void swap(Search *search)
{
    size_t centre = draw_below(search, search->trial.rows);
    matrix_set_row(search->trial, centre, draw_far_row(search));
    converge(search, TRIAL_ITERATIONS, search->best_sse);
}

// Sets the trial to the best centres. False once the search should end.
static bool begin_trial(Search *search)
{
    Effort effort = search->effort;
    job_report(search->job, (size_t)MIN(effort.spent, effort.allowed), (size_t)effort.allowed);
    matrix_copy(&search->trial, search->best);
    return effort.spent < effort.allowed && search->best_sse > 0 &&
           search->failures < FAILURES_PER_CENTRE * search->best.rows &&
           !job_cancelled(search->job);
}

static bool keep_if_better(Search *search)
{
    if (job_cancelled(search->job) || !sse_is_lower(search->trial_sse, search->best_sse)) {
        search->failures++;
        return false;
    }
    matrix_copy(&search->best, search->trial);
    search->best_sse = search->trial_sse;
    search->failures = 0;
    return true;
}

static size_t deepest_breath(const Search *search)
{
    return MIN(search->partition->capacity - search->best.rows, search->best.rows);
}

static void mend_large_faults(Search *search)
{
    for (size_t depth = deepest_breath(search); depth > 0 && begin_trial(search);) {
        breathe(search, depth);
        if (!keep_if_better(search))
            depth = depth * 2 / 3;
    }
}

static void converge_and_mend(Search *search)
{
    if (begin_trial(search)) {
        converge(search, TRIAL_ITERATIONS, INFINITY);
        keep_if_better(search);
    }
    mend_large_faults(search);
}

static void explore(Search *search)
{
    mend_large_faults(search);
    if (begin_trial(search)) {
        converge(search, TRIAL_ITERATIONS, INFINITY);
        polish(search);
        keep_if_better(search);
    }
    while (begin_trial(search)) {
        if (g_rand_boolean(search->random))
            swap(search);
        else
            breathe(search, 1 + draw_below(search, deepest_breath(search)));
        // Most trials fall back into the best minimum, which is polished already.
        if (sse_is_lower(search->trial_sse, search->best_sse) ||
            sse_is_lower(search->best_sse, search->trial_sse))
            polish(search);
        keep_if_better(search);
    }
}

static Clustering *nearest_clustering(Matrix points, Matrix centres)
{
    uint32_t *labels = labels_new(points.rows);
    assign_nearest(points, centres, labels);
    return clustering_of_labels((Observations){.points = points}, labels, centres.rows, &centres);
}

// Each new centre takes the number of the old cluster that its own is most like.
static void replace_centres(Matrix points, Matrix centres, Matrix replacements)
{
    g_autoptr(Clustering) old = nearest_clustering(points, centres);
    g_autoptr(Clustering) new = nearest_clustering(points, replacements);
    g_autofree size_t *numbers =
        overlap_number(new, &(const Clustering *){old}, &(size_t *){NULL}, 1, points.rows);
    for (size_t cluster = 0; cluster < centres.rows; cluster++)
        matrix_set_row(centres, numbers[cluster], matrix_row(replacements, cluster));
}

// True if it did better.
static bool search_by(void (*plan)(Search *), Partition *partition, Matrix centres, uint32_t seed,
                      Job *job)
{
    g_autoptr(GRand) random = chance_new(seed, CHANCE_SEARCH);
    g_auto(Matrix) best = matrix_new(centres.rows, centres.columns);
    g_auto(Matrix) trial = matrix_new(partition->capacity, centres.columns);
    g_auto(Matrix) next = matrix_new(partition->capacity, centres.columns);
    matrix_copy(&best, centres);
    double sse = partition_sse(partition);
    Search search = {
        .partition = partition,
        .job = job,
        .random = random,
        .effort = effort_for(partition->points, centres.rows),
        .best = best,
        .trial = trial,
        .next = next,
        .best_sse = sse,
    };
    if (centres.rows > 1)
        plan(&search);
    if (search.best_sse < sse)
        replace_centres(partition->points, centres, best);
    return search.best_sse < sse;
}

bool search_centres(Partition *partition, Matrix centres, uint32_t seed, bool brief, bool *improved,
                    Job *job, GError **error)
{
    *improved = search_by(brief ? mend_large_faults : explore, partition, centres, seed, job);
    return job_continues(job, error);
}

bool search_briefly(Matrix points, Matrix centres, uint32_t seed, uint32_t *labels, Job *job,
                    GError **error)
{
    g_auto(Partition) partition = {0};
    if (!partition_init(&partition, (Observations){.points = points}, false, centres, error) ||
        !partition_assign(&partition, centres, NULL, job, error))
        return false;
    search_by(converge_and_mend, &partition, centres, seed, job);
    assign_nearest(points, centres, labels);
    return job_continues(job, error);
}
