// The course of a run: choose a start, iterate until it converges, and perhaps search and go on.
#include "method/kmeans/lloyd.h"
#include "method/kmeans/search/search.h"

typedef struct {
    Run *run;
    Job *job;
    Partition partition;
    Matrix start; // the seeds, and later where the search jumps to
    uint32_t seed;
    GRand *reseeding;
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
    course->seed = seed;
    g_clear_pointer(&course->reseeding, g_rand_free);
    course->reseeding = chance_new(seed, CHANCE_RESEED);
    return run_seed(course->run, seed, course->start, course->job, error);
}

static bool assign_and_move(Course *course, Iteration *iteration, GError **error)
{
    if (!lloyd_assign(&course->partition, iteration->from, course->job, error) ||
        !lloyd_move(&course->partition, iteration, course->reseeding, course->job, error))
        return false;
    iteration->converged =
        iteration->reseeded == 0 &&
        (iteration->shift < course->run->options.tolerance || iteration->shift == 0);
    return true;
}

// Runs from the start without keeping a history, and leaves the rows with the final centres.
static bool try_start(Course *course, GError **error)
{
    g_auto(Matrix) centres = matrix_new(course->start.rows, course->start.columns);
    Iteration iteration = {.from = course->start, .centres = centres};
    size_t count = 0;
    do {
        if (!assign_and_move(course, &iteration, error))
            return false;
        matrix_copy(&iteration.from, centres);
    } while (!run_should_stop(course->run, &iteration, ++count));
    return lloyd_assign(&course->partition, centres, course->job, error);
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

static bool iterate(void *engine, Iteration *iteration, GError **error)
{
    Course *course = engine;
    Partition *partition = &course->partition;
    // So that a jump has the same sequel, to the last digit, by hand as after a search.
    if (iteration->arrival != ARRIVAL_MEANS)
        cluster_sums_reset(&partition->sums);
    if (!assign_and_move(course, iteration, error))
        return false;
    iteration->moved = partition->moved;
    iteration->sizes = partition_sizes(partition);
    iteration->class_counts = partition_class_counts(partition);
    iteration->purity = partition_purity(partition);
    iteration->sse = partition_sse(partition);
    iteration->distance_sum =
        course->run->options.with_distance_sums ? partition_distance_sum(partition) : NAN;
    // The end comes when no row moves, and the number that do falls about geometrically.
    iteration->progress = 1 - (double)g_bit_storage(iteration->moved) /
                                  g_bit_storage(partition->observations.points.rows);
    return true;
}

// Iterates from the course's start, and leaves the rows with the final centres.
static bool converge(Course *course, Arrival arrival, GError **error)
{
    if (!run_converge(course->run, arrival, course->start, iterate, course, course->job, error) ||
        !lloyd_assign(&course->partition, run_latest(course->run)->centres, course->job, error))
        return false;
    course->sse = partition_sse(&course->partition);
    return true;
}

// The search moves single rows, so it needs them apart.
static bool search(Course *course, bool *improved, GError **error)
{
    Partition *partition = &course->partition;
    g_auto(Partition) apart = {0};
    if (partition->repeats.counts) {
        if (!partition_init(&apart, partition->observations, false, course->start, error) ||
            !partition_assign(&apart, course->start, NULL, course->job, error))
            return false;
        partition = &apart;
    }
    return search_centres(partition, course->start, course->seed, course->run->options.brief,
                          improved, course->job, error);
}

static bool search_and_converge(Course *course, GError **error)
{
    const Iteration *latest = run_latest(course->run);
    course->run->sse_before_search = course->sse;
    matrix_copy(&course->start, latest->centres);
    bool improved = false;
    if (!search(course, &improved, error))
        return false;
    // The rows go back to where the history has them.
    Matrix centres = improved ? latest->from : latest->centres;
    return lloyd_assign(&course->partition, centres, course->job, error) &&
           (!improved || converge(course, ARRIVAL_SEARCH, error));
}

static void finish(Course *course)
{
    Partition *partition = &course->partition;
    const Iteration *latest = run_latest(course->run);
    Clustering result = {
        .k = course->start.rows,
        .sizes = partition_sizes(partition),
        .centres = latest->centres,
        .centres_are_means = latest->shift == 0,
        .converged = latest->converged,
        .class_counts = partition_class_counts(partition),
        .purity = partition_purity(partition),
        .sse = course->sse,
        .distance_sum = partition_distance_sum(partition),
    };
    result.labels = partition_take_labels(partition);
    job_report(course->job, 1, 1);
    course->run->result = clustering_new(result);
}

bool kmeans_compute(Run *run, Job *job, GError **error)
{
    g_assert(run_length(run) == 0);
    const MethodOptions *options = &run->options;
    Matrix points = run->observations.points;
    if (!run_options_check(options, points, job, error))
        return false;

    // On a progress bar each start counts as one run, and the search as several.
    enum { SEARCH_RUNS = 4 };
    double starts = options->restarts > 1 ? (double)options->restarts : 0;
    double runs = starts + 1 + (options->best ? SEARCH_RUNS : 0);
    g_auto(Course) course = {.run = run,
                             .job = job_part(job, 0, starts / runs),
                             .start = matrix_new(options->k, points.columns)};
    if (!choose_start(&course, options->seed, error) ||
        !partition_init(&course.partition, run->observations, true, course.start, error) ||
        !choose_best_start(&course, error))
        return false;
    course.job = job_part(job, starts / runs, (starts + 1) / runs);
    if (!converge(&course, ARRIVAL_SEEDS, error))
        return false;
    course.job = job_part(job, (starts + 1) / runs, 1);
    if (options->best && run_latest(run)->converged && !search_and_converge(&course, error))
        return false;
    finish(&course);
    return true;
}
