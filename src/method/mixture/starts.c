#include "method/mixture/em.h"

#include "method/kmeans/kmeans.h"
#include "space/sample.h"

enum {
    SAMPLE_ROWS = 10000,
    COMPARED_SAMPLE_ROWS = 2000, // since there are many such fits to make
    SAMPLE_ROWS_PER_MEAN = 20,   // at least, for each coordinate of each mean
    KMEANS_STARTS = 2,           // which `best` tries whatever they cost
    BEST_STARTS = 12,
    FEWEST_ITERATIONS = 4, // of an attempt
    MOST_ITERATIONS = 100,
};

static const double SETTLED_RISE = 1e-5;

// Work is in terms added to a component's moments, of which a core does about ten a nanosecond.
static const double CHOICE_WORK = 3e8;
static const double ATTEMPT_WORK = 2.5e7;
static const double SHARE_WORK = 24; // of a row's share in a component

// The cheapest first, so that the dear ones have a figure to beat.
static const CovarianceKind KINDS[] = {COVARIANCE_SPHERICAL, COVARIANCE_DIAGONAL, COVARIANCE_TIED,
                                       COVARIANCE_FULL};

typedef struct {
    const MethodOptions *options;
    Job *job;
    Matrix points;
    Matrix sample;
    Em ems[G_N_ELEMENTS(KINDS)]; // on the sample: one for each kind that is tried
    size_t kinds;
    double work; // so far

    MixtureStart *best;
    size_t best_collapsed;
    double best_score; // the log-likelihood less the BIC's penalty, for each row
} StartTrials;

static void contest_clear(StartTrials *contest)
{
    for (size_t i = 0; i < contest->kinds; i++)
        em_clear(&contest->ems[i]);
    matrix_clear(&contest->sample);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StartTrials, contest_clear)

// On a sample each parameter also gains, by chance, a likelihood that all the rows would not give.
static double penalty(const StartTrials *contest, const Mixture *mixture)
{
    double rows = (double)contest->points.rows;
    double chance = (double)mixture_parameters(mixture) * (rows / (double)contest->sample.rows - 1);
    return (mixture_bic(mixture, 0, contest->points.rows) + chance) / (2 * rows);
}

// Runs EM from the shares as they stand. It gives up once the iterations that are left, at the
// present rise, could not catch up with the best.
static bool climb(StartTrials *contest, Em *em, Mixture *mixture, double *score, GError **error)
{
    Matrix sums = em->moments.sums;
    double work = (double)(contest->sample.rows * sums.rows) * (SHARE_WORK + (double)sums.columns);
    double affordable = mixture_is_compared(contest->options) ? ATTEMPT_WORK / work : INFINITY;
    double to_beat = contest->best_collapsed == 0 ? contest->best_score : -INFINITY;
    *score = -INFINITY;
    for (size_t left = (size_t)CLAMP(affordable, FEWEST_ITERATIONS, MOST_ITERATIONS); left > 0;
         left--) {
        em_fit(em, mixture);
        if (!em_share(em, mixture, false, contest->job, error))
            return false;
        contest->work += work;
        double before = *score;
        *score = em->moments.log_likelihood - penalty(contest, mixture);
        double rise = *score - before;
        if (rise < SETTLED_RISE || *score + rise * (double)left < to_beat)
            break;
    }
    return true;
}

// Attempts that end as good as level have found the same fit, and the earlier stands.
static bool attempt(StartTrials *contest, Em *em, uint32_t seed, Matrix centres,
                    const uint32_t *labels, GError **error)
{
    g_autoptr(Mixture) mixture = em_start(em, centres, labels, contest->job, error);
    double score = 0;
    if (!mixture || !climb(contest, em, mixture, &score, error))
        return false;
    // A small cluster can have a simpler covariance, but with none to choose it must not be lost.
    size_t collapsed = em_collapsed(em, mixture, contest->kinds > 1 ? AMPLE_ROWS : 1);
    if (collapsed > contest->best_collapsed ||
        (collapsed == contest->best_collapsed && score <= contest->best_score + SETTLED_RISE))
        return true;
    contest->best_collapsed = collapsed;
    contest->best_score = score;
    contest->best->kind = mixture->kind;
    contest->best->seed = seed;
    mixture_free(contest->best->mixture);
    contest->best->mixture = g_steal_pointer(&mixture);
    return true;
}

// Bells fit as well however the points are stretched, but k-means does not. So it also gets the
// sample with equal spread in every direction, which shows groups that lie across a long cloud.
static Matrix sphered_sample(const StartTrials *contest, GError **error)
{
    g_auto(Em) em = {0};
    Matrix sample = contest->sample;
    if (!em_init(&em, sample, contest->ems[contest->kinds - 1].moments.kind, 1, contest->ems->steps,
                 error))
        return (Matrix){0};
    g_autoptr(Mixture) whole = em_start(&em, matrix_slice(sample, 0, 1), NULL, contest->job, error);
    if (!whole)
        return (Matrix){0};
    em_fit(&em, whole);
    return mixture_whiten(whole, 0, sample);
}

// Moves the centres to where k-means takes them, and sets the sample's labels. From the second
// start on, it runs on the sphered sample and from its own seeds.
static bool run_kmeans(const StartTrials *contest, uint32_t number, Matrix centres,
                       uint32_t *labels, GError **error)
{
    size_t k = centres.rows;
    uint32_t seed = contest->options->seed + number;
    if (number == 0)
        return search_briefly(contest->sample, centres, seed, labels, contest->job, error);
    g_auto(Matrix) sphered = sphered_sample(contest, error);
    if (!sphered.values)
        return false;
    // The centres stay where they were, since the labels alone decide the first fit.
    g_auto(Matrix) seeds = matrix_new(k, centres.columns);
    return seeding_choose(sphered, &(MethodOptions){.k = k, .start.kind = START_PLUS_PLUS}, seed,
                          NULL, seeds, contest->job, error) &&
           search_briefly(sphered, seeds, seed, labels, contest->job, error);
}

// Those of `best` are results of k-means, and then bare seeds, which can lead to bells within
// bells.
static bool try_start(StartTrials *contest, uint32_t number, GError **error)
{
    const MethodOptions *options = contest->options;
    const MethodOptions fresh = {.k = options->k, .start.kind = START_PLUS_PLUS};
    uint32_t seed = options->seed + number;
    g_auto(Matrix) centres = matrix_new(options->k, contest->points.columns);
    bool by_kmeans = options->best && number < KMEANS_STARTS;
    g_autofree uint32_t *labels = by_kmeans ? g_new(uint32_t, contest->sample.rows) : NULL;
    if (!seeding_choose(contest->points, options->best && number > 0 ? &fresh : options, seed, NULL,
                        centres, contest->job, error) ||
        (by_kmeans && !run_kmeans(contest, number, centres, labels, error)))
        return false;
    for (size_t i = 0; i < contest->kinds; i++)
        if (!attempt(contest, &contest->ems[i], seed, centres, labels, error))
            return false;
    return true;
}

static Matrix take_sample(Matrix points, const MethodOptions *options)
{
    size_t usual = mixture_is_compared(options) ? COMPARED_SAMPLE_ROWS : SAMPLE_ROWS;
    size_t rows = MIN(points.rows, MAX(usual, SAMPLE_ROWS_PER_MEAN * options->k * points.columns));
    g_autofree uint32_t *chosen = sample_rows(points.rows, rows);
    Matrix sample = matrix_new(rows, points.columns);
    matrix_gather(sample, points, chosen);
    return sample;
}

static bool is_tried(CovarianceKind kind, const MethodOptions *options, Matrix points)
{
    if (options->covariance != COVARIANCE_AUTO)
        return kind == options->covariance;
    return !covariance_is_matrix(kind) ||
           (mixture_check_size(kind, options->k, points.columns, NULL) &&
            points.rows >= AMPLE_ROWS * rows_for_shapes(kind, options->k, points.columns));
}

static size_t start_count(const MethodOptions *options)
{
    size_t restarts = start_is_random(options->start) ? MAX(options->restarts, 1) : 1;
    return options->best && options->k > 1
               ? MAX(options->brief ? KMEANS_STARTS : BEST_STARTS, restarts)
               : restarts;
}

bool mixture_choose_start(Matrix points, const MethodOptions *options, const double *steps,
                          MixtureStart *start, Job *job, GError **error)
{
    *start = (MixtureStart){.kind = options->covariance, .seed = options->seed};
    size_t count = start_count(options);
    if (count == 1 && !options->best && options->covariance != COVARIANCE_AUTO)
        return true;
    g_auto(StartTrials) contest = {.options = options,
                                   .job = job,
                                   .points = points,
                                   .sample = take_sample(points, options),
                                   .best = start,
                                   .best_collapsed = SIZE_MAX};
    start->sample_rows = contest.sample.rows < points.rows ? contest.sample.rows : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (is_tried(KINDS[i], options, points) &&
            !em_init(&contest.ems[contest.kinds++], contest.sample, KINDS[i], options->k, steps,
                     error))
            return false;

    size_t least = MAX(KMEANS_STARTS, options->restarts);
    for (uint32_t number = 0; number < count && (number < least || contest.work < CHOICE_WORK);
         number++) {
        if (!try_start(&contest, number, error))
            return false;
        job_report(job, number + 1, count);
    }
    if (!options->best)
        g_clear_pointer(&start->mixture, mixture_free);
    return true;
}
