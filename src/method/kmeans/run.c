// The course of a run: choose a start, iterate until it converges, and perhaps search and go on.
#include "method/kmeans/check.h"
#include "method/kmeans/history.h"
#include "method/kmeans/lloyd.h"
#include "method/kmeans/search.h"
#include "method/kmeans/seeding.h"

#include <math.h>

typedef struct {
    Run *run;
    Job *job;
    Partition partition;
    Matrix start; // the seeds, and later where the search jumps to
    uint32_t seed;
    GRand *reseeding;
    size_t moves_made;
    const Iteration *latest;
    double sse; // of the rows with the centres that it last converged to
} Course;

static void course_clear(Course *course)
{
    partition_clear(&course->partition);
    matrix_clear(&course->start);
    g_clear_pointer(&course->reseeding, g_rand_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Course, course_clear)

static bool choose_start(Course *course, uint32_t seed, GError **error)
{
    Run *run = course->run;
    course->seed = seed;
    g_clear_pointer(&course->reseeding, g_rand_free);
    course->reseeding = chance_new(seed, CHANCE_RESEED);
    return seeding_choose(run->observations.points, &run->options, seed, run->initial_rows,
                          course->start, course->job, error);
}

static bool should_stop(const MethodOptions *options, const Iteration *iteration, size_t count)
{
    return lloyd_has_converged(iteration, options->tolerance) ||
           (options->max_iterations > 0 && count >= options->max_iterations);
}

// Runs from the start without keeping a history, and leaves the rows with the final centres.
static bool try_start(Course *course, GError **error)
{
    g_autoptr(Iteration) iteration = iteration_new(ARRIVAL_SEEDS, course->start, error);
    if (!iteration)
        return false;
    size_t count = 0;
    do {
        if (!lloyd_iterate(&course->partition, iteration, course->reseeding, course->job, error))
            return false;
        matrix_copy(&iteration->from, iteration->centres);
    } while (!should_stop(&course->run->options, iteration, ++count));
    return partition_assign(&course->partition, iteration->centres, course->job, error);
}

// The starts are those of successive seeds, from the one that the course has.
static bool choose_best_start(Course *course, GError **error)
{
    const MethodOptions *options = &course->run->options;
    if (options->restarts <= 1 || !start_is_random(options->start))
        return true;
    uint32_t best_seed = course->seed;
    double best_sse = INFINITY;
    for (size_t tried = 1; tried <= options->restarts; tried++) {
        if (!try_start(course, error))
            return false;
        double sse = partition_sse(&course->partition);
        if (sse_is_lower(sse, best_sse)) {
            best_sse = sse;
            best_seed = course->seed;
        }
        partition_reset(&course->partition);
        job_report(course->job, tried, options->restarts);
        if (!choose_start(course, tried < options->restarts ? course->seed + 1 : best_seed, error))
            return false;
    }
    return true;
}

static const CentreMove *pending_move(const Course *course)
{
    const GPtrArray *moves = course->run->options.moves;
    return moves && course->moves_made < moves->len ? moves->pdata[course->moves_made] : NULL;
}

static bool move_is_due(const Course *course)
{
    const CentreMove *move = pending_move(course);
    return move && move->iteration == run_length(course->run);
}

static Iteration *begin_iteration(Course *course, Arrival arrival, GError **error)
{
    Matrix from = arrival == ARRIVAL_MEANS ? course->latest->centres : course->start;
    Iteration *iteration =
        iteration_new(move_is_due(course) ? ARRIVAL_BY_HAND : arrival, from, error);
    for (; iteration && move_is_due(course); course->moves_made++)
        matrix_set_row(iteration->from, pending_move(course)->cluster,
                       pending_move(course)->position);
    return iteration;
}

static bool add_iteration(Course *course, Arrival arrival, GError **error)
{
    Partition *partition = &course->partition;
    g_autoptr(Iteration) iteration = begin_iteration(course, arrival, error);
    if (!iteration)
        return false;
    // So that a jump has the same sequel, to the last digit, by hand as after a search.
    if (iteration->arrival != ARRIVAL_MEANS)
        cluster_sums_reset(&partition->sums);
    if (!lloyd_iterate(partition, iteration, course->reseeding, course->job, error))
        return false;
    iteration->sizes = partition_sizes(partition);
    iteration->class_counts = partition_class_counts(partition);
    iteration->purity = partition_purity(partition);
    iteration->sse = partition_sse(partition);
    iteration->distance_sum =
        course->run->options.with_distance_sums ? partition_distance_sum(partition) : NAN;
    course->latest = iteration;
    shared_list_append(course->run->iterations, g_steal_pointer(&iteration));
    return true;
}

// The end comes when no row moves, and the number that do falls about geometrically.
static void report_progress(const Course *course)
{
    size_t digits = g_bit_storage(course->run->observations.points.rows);
    job_report(course->job, digits - g_bit_storage(course->latest->moved), digits);
}

// Iterates from the course's start, and leaves the rows with the final centres.
static bool converge(Course *course, Arrival arrival, GError **error)
{
    Run *run = course->run;
    size_t since_jump = 0;
    do {
        if (!add_iteration(course, arrival, error))
            return false;
        report_progress(course);
        since_jump = course->latest->arrival == ARRIVAL_MEANS ? since_jump + 1 : 1;
        arrival = ARRIVAL_MEANS;
    } while (pending_move(course) || !should_stop(&run->options, course->latest, since_jump));

    if (!partition_assign(&course->partition, course->latest->centres, course->job, error))
        return false;
    course->sse = partition_sse(&course->partition);
    return true;
}

static bool has_converged(const Course *course)
{
    return lloyd_has_converged(course->latest, course->run->options.tolerance);
}

// The search moves single rows, so it needs them apart.
static bool search(Course *course, bool *improved, GError **error)
{
    Partition *partition = &course->partition;
    g_auto(Partition) apart = {0};
    if (partition->repeats.counts) {
        if (!partition_init(&apart, partition->observations, course->start, error) ||
            !partition_assign(&apart, course->start, course->job, error))
            return false;
        partition = &apart;
    }
    return search_centres(partition, course->start, course->seed, improved, course->job, error);
}

static bool search_and_converge(Course *course, GError **error)
{
    course->run->sse_before_search = course->sse;
    matrix_copy(&course->start, course->latest->centres);
    bool improved = false;
    if (!search(course, &improved, error))
        return false;
    // The rows go back to where the history has them.
    Matrix centres = improved ? course->latest->from : course->latest->centres;
    return partition_assign(&course->partition, centres, course->job, error) &&
           (!improved || converge(course, ARRIVAL_SEARCH, error));
}

static void finish(Course *course)
{
    Partition *partition = &course->partition;
    Clustering result = {
        .k = course->start.rows,
        .sizes = partition_sizes(partition),
        .centres = course->latest->centres,
        .centres_are_means = course->latest->shift == 0,
        .converged = has_converged(course),
        .class_counts = partition_class_counts(partition),
        .purity = partition_purity(partition),
        .sse = course->sse,
        .distance_sum = partition_distance_sum(partition),
    };
    result.labels = partition_take_labels(partition);
    job_report(course->job, 1, 1);
    course->run->result = clustering_new(result);
}

bool run_compute(Run *run, Job *job, GError **error)
{
    g_assert(!run->initial_rows); // a run is computed once
    const MethodOptions *options = &run->options;
    Matrix points = run->observations.points;
    if (!kmeans_options_check(options, points, job, error))
        return false;
    run->initial_rows = g_new(size_t, options->k);

    g_auto(Course) course = {
        .run = run, .job = job, .start = matrix_new(options->k, points.columns)};
    if (!choose_start(&course, options->seed, error) ||
        !partition_init_merged(&course.partition, run->observations, course.start, error) ||
        !choose_best_start(&course, error) || !converge(&course, ARRIVAL_SEEDS, error))
        return false;
    if (options->best && has_converged(&course) && !search_and_converge(&course, error))
        return false;
    finish(&course);
    return true;
}
