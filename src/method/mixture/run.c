// The course of a run: choose a start, then fit and share until the likelihood stops rising.
#include "method/kmeans/check.h"
#include "method/kmeans/seeding.h"
#include "method/mixture/em.h"
#include "method/mixture/history.h"
#include "method/mixture/shares.h"
#include "method/mixture/starts.h"
#include "method/neighbours/distinct.h"
#include "method/scores/scores.h"

static const double MIXTURE_TOLERANCE = 1e-6;
static const double COMPARED_TOLERANCE = 1e-4;

typedef struct {
    MixtureRun *run;
    Job *job;
    Em *em;
    MixtureStart start;
    size_t moves_made;
    size_t since_move; // iterations
    const MixtureIteration *latest;
} Course;

static const CentreMove *next_move(const Course *course)
{
    const GPtrArray *moves = course->run->options.moves;
    return moves && course->moves_made < moves->len ? moves->pdata[course->moves_made] : NULL;
}

static const CentreMove *due_move(const Course *course)
{
    const CentreMove *move = next_move(course);
    return move && move->iteration == mixture_run_length(course->run) ? move : NULL;
}

static Mixture *share_by_start(Course *course, GError **error)
{
    MixtureRun *run = course->run;
    const MethodOptions *options = &run->options;
    Matrix points = run->observations.points;
    g_auto(Matrix) centres = matrix_new(options->k, points.columns);
    if (options->start.kind != START_CENTRES)
        run->result.initial_rows = g_new(size_t, options->k);
    if (!seeding_choose(points, options, course->start.seed, run->result.initial_rows, centres,
                        course->job, error))
        return NULL;
    for (const CentreMove *move; (move = due_move(course)); course->moves_made++)
        matrix_set_row(centres, move->cluster, move->position);
    return em_start(course->em, centres, options->start.labels, course->job, error);
}

static Mixture *share_after_moves(Course *course, const Mixture *before, GError **error)
{
    g_autoptr(Mixture) mixture = mixture_copy(before, error);
    if (!mixture)
        return NULL;
    for (const CentreMove *move; (move = due_move(course)); course->moves_made++)
        mixture_move_mean(mixture, move->cluster, move->position);
    bool shared = em_share(course->em, mixture, false, course->job, error);
    return shared ? g_steal_pointer(&mixture) : NULL;
}

// Leaves the rows shared out by the iteration's `from`.
static bool begin_iteration(Course *course, MixtureIteration *iteration, GError **error)
{
    if (course->latest && !due_move(course)) {
        iteration->arrival = ARRIVAL_MEANS;
        iteration->from = course->latest->mixture;
        return true;
    }
    course->since_move = 0;
    iteration->arrival = due_move(course) ? ARRIVAL_BY_HAND : ARRIVAL_SEEDS;
    const Mixture *before = course->latest ? course->latest->mixture : course->start.mixture;
    iteration->from =
        before ? share_after_moves(course, before, error) : share_by_start(course, error);
    return iteration->from != NULL;
}

static void count_classes(const Course *course, MixtureIteration *iteration)
{
    Observations observations = course->run->observations;
    size_t k = course->run->options.k;
    uint32_t *counts = cluster_class_counts(observations, course->em->labels, k);
    iteration->class_counts = counts;
    iteration->purity = counts ? purity_of_counts(counts, k, observations.class_count)
                               : agreement_measure(observations, course->em->labels, k).purity;
}

static void record_figures(const Course *course, MixtureIteration *iteration)
{
    const Moments *moments = &course->em->moments;
    size_t k = course->run->options.k;
    iteration->log_likelihood = moments->log_likelihood;
    iteration->moved = moments->moved;
    iteration->sizes = g_memdup2(moments->sizes, k * sizeof *moments->sizes);
    iteration->states = g_new(ComponentState, k);
    for (size_t cluster = 0; cluster < k; cluster++)
        iteration->states[cluster] = em_component_state(course->em, iteration->mixture, cluster);
    count_classes(course, iteration);
}

static bool add_iteration(Course *course, GError **error)
{
    g_autoptr(MixtureIteration) iteration = g_new0(MixtureIteration, 1);
    if (!begin_iteration(course, iteration, error))
        return false;
    double before = course->latest ? course->em->moments.log_likelihood : -INFINITY;
    iteration->mixture = mixture_copy(iteration->from, error);
    if (!iteration->mixture)
        return false;

    em_fit(course->em, iteration->mixture);
    if (!em_share(course->em, iteration->mixture, true, course->job, error))
        return false;
    record_figures(course, iteration);
    iteration->rise = iteration->log_likelihood - before;
    course->since_move++;
    course->latest = iteration;
    shared_list_append(course->run->iterations, g_steal_pointer(&iteration));
    return true;
}

static bool has_converged(const Course *course)
{
    return course->latest->rise < course->run->options.tolerance || course->latest->rise <= 0;
}

static bool should_stop(const Course *course)
{
    size_t limit = course->run->options.max_iterations;
    return !next_move(course) &&
           (has_converged(course) || (limit > 0 && course->since_move >= limit));
}

// The rise falls about geometrically, from about 1 to the tolerance, though not steadily.
static double progress_made(const Course *course)
{
    const MethodOptions *options = &course->run->options;
    double tolerance = CLAMP(options->tolerance, DBL_EPSILON, MIXTURE_TOLERANCE);
    double by_rise = log(CLAMP(course->latest->rise, tolerance, 1)) / log(tolerance);
    double limit = options->max_iterations > 0 ? (double)options->max_iterations : INFINITY;
    return MIN(MAX(by_rise, (double)course->since_move / limit), 1);
}

static bool converge(Course *course, GError **error)
{
    enum { PARTS = 1000 };
    size_t done = 0;
    do {
        if (!add_iteration(course, error))
            return false;
        done = MAX(done, (size_t)(progress_made(course) * PARTS));
        job_report(course->job, done, PARTS);
    } while (!should_stop(course));
    return true;
}

static void finish(Course *course)
{
    MixtureRun *run = course->run;
    const MixtureIteration *last = course->latest;
    run->result.converged = has_converged(course);
    run->result.last = last;
    run->result.labels = g_steal_pointer(&course->em->labels);
    run->result.bic =
        mixture_bic(last->mixture, last->log_likelihood, run->observations.points.rows);
    run->result.collapsed = em_collapsed(course->em, last->mixture, AMPLE_ROWS) > 0;
    run->result.sample_rows = course->start.sample_rows;
    job_report(course->job, 1, 1);
    run->ended = true;
}

bool mixture_run_compute(MixtureRun *run, Job *job, GError **error)
{
    g_assert(mixture_run_length(run) == 0); // a run is computed once
    MethodOptions *options = &run->options;
    Matrix points = run->observations.points;
    if (!mixture_check_size(options->covariance, options->k, points.columns, error) ||
        !kmeans_options_check(options, points, job, error))
        return false;
    if (isnan(options->tolerance))
        options->tolerance = mixture_is_compared(options) ? COMPARED_TOLERANCE : MIXTURE_TOLERANCE;
    g_autofree double *steps = mixture_is_compared(options) ? resolution(points) : NULL;
    g_auto(Em) em = {0};
    Course course = {.run = run, .job = job, .em = &em};
    bool chosen = mixture_choose_start(points, options, steps, &course.start, job, error);
    g_autoptr(Mixture) found = course.start.mixture;
    if (!chosen || !em_init(&em, points, course.start.kind, options->k, steps, error))
        return false;
    if (found)
        mixture_assign(found, points, em.labels);
    if (!converge(&course, error))
        return false;
    finish(&course);
    return true;
}
