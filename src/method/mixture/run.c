// The course of a run: choose a start, then fit and share until the likelihood stops rising.
#include "method/mixture/em.h"
#include "method/neighbours/distinct.h"
#include "method/scores/scores.h"

static const double USUAL_RISE = 1e-6;
// Among 5,000 rows this is a unit of the BIC, which is too little to change a choice.
static const double COMPARED_RISE = 1e-4;

typedef struct {
    Run *run;
    Job *job;
    Em *em;
    double tolerance;
    Mixture *latest; // borrowed. At first it is what `best` found, or NULL
} EmCourse;

// Leaves the rows shared out for the iteration, and returns the mixture that did so.
static Mixture *share_rows(const EmCourse *course, const Iteration *iteration, GError **error)
{
    if (iteration->arrival == ARRIVAL_MEANS)
        return course->latest;
    if (!course->latest)
        return em_start(course->em, iteration->from, course->run->options.start.labels, course->job,
                        error);
    g_autoptr(Mixture) moved = mixture_moved(course->latest, iteration->from, error);
    return moved && em_share(course->em, moved, false, course->job, error) ? g_steal_pointer(&moved)
                                                                           : NULL;
}

static void record_figures(const EmCourse *course, Iteration *iteration)
{
    const Em *em = course->em;
    Observations observations = course->run->observations;
    size_t k = iteration->centres.rows;
    matrix_copy(&iteration->centres, iteration->mixture->means);
    iteration->log_likelihood = em->moments.log_likelihood;
    iteration->moved = em->moments.moved;
    iteration->sizes = g_memdup2(em->moments.sizes, k * sizeof *iteration->sizes);
    iteration->states = g_new(ComponentState, k);
    for (size_t cluster = 0; cluster < k; cluster++)
        iteration->states[cluster] = em_component_state(em, iteration->mixture, cluster);
    uint32_t *counts = iteration->class_counts = cluster_class_counts(observations, em->labels, k);
    iteration->purity = counts ? purity_of_counts(counts, k, observations.class_count)
                               : agreement_measure(observations, em->labels, k).purity;
}

static bool iterate(void *engine, Iteration *iteration, GError **error)
{
    EmCourse *course = engine;
    iteration->sharing = share_rows(course, iteration, error);
    if (!iteration->sharing || !(iteration->mixture = mixture_copy(iteration->sharing, error)))
        return false;
    double before = run_length(course->run) > 0 ? course->em->moments.log_likelihood : -INFINITY;

    em_fit(course->em, iteration->mixture);
    if (!em_share(course->em, iteration->mixture, true, course->job, error))
        return false;

    course->latest = iteration->mixture;
    record_figures(course, iteration);
    iteration->rise = iteration->log_likelihood - before;
    iteration->converged = iteration->rise < course->tolerance || iteration->rise <= 0;
    // The rise falls about geometrically, from about 1 to the tolerance, though not steadily.
    double least = CLAMP(course->tolerance, DBL_EPSILON, COMPARED_RISE);
    iteration->progress = log(CLAMP(iteration->rise, least, 1)) / log(least);
    return true;
}

static void finish(Run *run, Em *em)
{
    const Iteration *last = run_latest(run);
    run->collapsed = em_collapsed(em, last->mixture, AMPLE_ROWS) > 0;
    Clustering *result = clustering_of_labels(run->observations, g_steal_pointer(&em->labels),
                                              run->options.k, &last->centres);
    result->converged = last->converged;
    run->result = result;
}

bool mixture_compute(Run *run, Job *job, GError **error)
{
    g_assert(run_length(run) == 0);
    const MethodOptions *options = &run->options;
    Matrix points = run->observations.points;
    if (!mixture_check_size(options->covariance, options->k, points.columns, error) ||
        !run_options_check(options, points, job, error))
        return false;
    bool compared = mixture_is_compared(options);
    g_autofree double *steps = compared ? resolution(points) : NULL;
    MixtureStart start;
    double choosing = options->best || options->restarts > 1 ? 0.5 : 0; // of a progress bar
    bool chosen =
        mixture_choose_start(points, options, steps, &start, job_part(job, 0, choosing), error);
    g_autoptr(Mixture) found = start.mixture;
    g_auto(Em) em = {0};
    g_auto(Matrix) seeds = matrix_new(options->k, points.columns);
    if (!chosen || !em_init(&em, points, start.kind, options->k, steps, error) ||
        (!found && !run_seed(run, start.seed, seeds, job, error)))
        return false;
    run->sample_rows = start.sample_rows;
    if (found)
        mixture_assign(found, points, em.labels);

    EmCourse course = {
        .run = run, .job = job, .em = &em, .tolerance = options->tolerance, .latest = found};
    if (isnan(course.tolerance))
        course.tolerance = compared ? COMPARED_RISE : USUAL_RISE;
    if (!run_converge(run, ARRIVAL_SEEDS, found ? found->means : seeds, iterate, &course,
                      job_part(job, choosing, 1), error))
        return false;
    finish(run, &em);
    job_report(job, 1, 1);
    return true;
}
