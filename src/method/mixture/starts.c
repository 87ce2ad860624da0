#include "method/mixture/starts.h"

#include "method/mixture/em.h"
#include "method/mixture/split_merge.h"
#include "space/sample.h"

enum {
    TRIAL_ITERATIONS = 100,
    SHORT_TRIAL_ITERATIONS = 15, // when the work allowed is running out
    SAMPLE_ROWS = 10000,
    SAMPLE_ROWS_PER_MEAN = 20, // at least, for each coordinate of each mean
    FEWEST_STARTS = 3,         // that a search tries, whatever they cost
    MOST_REGROUPINGS = 64,
    MOST_FAILURES = 16, // in a row
};

static const double TRIAL_TOLERANCE = 1e-5;
static const double SLIGHT_GAIN = 1e-3; // which does not prolong a search

// Work is in terms added to a component's moments, of which a core does about ten a nanosecond.
static const double SEARCH_WORK = 8e9;
static const double SHARE_WORK = 24; // of a row's share in a component

typedef struct {
    Mixture *mixture;
    size_t wasted;    // components that are empty, or rest on too few rows
    size_t flat_axes; // of all components
    double log_likelihood;
} Candidate;

static void candidate_clear(Candidate *candidate)
{
    mixture_free(candidate->mixture);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Candidate, candidate_clear)

// A bell on a handful of rows can have any likelihood, and says nothing about the data. Candidates
// that end within the tolerance of each other have found the same fit, and the earlier stands.
static bool is_better(const Candidate *candidate, const Candidate *best)
{
    if (candidate->wasted != best->wasted)
        return candidate->wasted < best->wasted;
    return candidate->log_likelihood > best->log_likelihood + TRIAL_TOLERANCE;
}

typedef struct {
    const MixtureOptions *options;
    Job *job;
    Em em;
    Candidate best;
    double iterations_left; // after which nothing new is begun
} Contest;

static void contest_clear(Contest *contest)
{
    em_clear(&contest->em);
    candidate_clear(&contest->best);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contest, contest_clear)

static void replace(Candidate *best, Candidate *better)
{
    candidate_clear(best);
    *best = *better;
    better->mixture = NULL;
}

// Runs EM from the shares as they stand. It gives up once the iterations that are left, at the
// present rise, could not catch up with the best.
static bool try_candidate(Contest *contest, Candidate *candidate, GError **error)
{
    Em *em = &contest->em;
    const Candidate *best = &contest->best;
    Mixture *mixture = candidate->mixture;
    double to_beat = best->wasted == 0 ? best->log_likelihood : -INFINITY;
    candidate->log_likelihood = -INFINITY;
    size_t allowed =
        (size_t)CLAMP(contest->iterations_left, SHORT_TRIAL_ITERATIONS, TRIAL_ITERATIONS);
    for (size_t left = allowed; left > 0; left--) {
        em_fit(em, mixture);
        if (!em_share(em, mixture, false, contest->job, error))
            return false;
        contest->iterations_left--;
        double rise = em->moments.log_likelihood - candidate->log_likelihood;
        candidate->log_likelihood = em->moments.log_likelihood;
        if (rise < TRIAL_TOLERANCE || candidate->log_likelihood + rise * (double)left < to_beat)
            break;
    }
    for (size_t cluster = 0; cluster < mixture->means.rows; cluster++) {
        ComponentState state = em_component_state(em, mixture, cluster);
        candidate->wasted += state == COMPONENT_TOO_FEW_ROWS || state == COMPONENT_EMPTY;
        candidate->flat_axes += em_flat_axes(em, mixture, cluster);
    }
    return true;
}

static bool try_starts(Contest *contest, size_t *chosen, GError **error)
{
    size_t k = contest->options->k;
    size_t count = contest->options->starts.rows / k;
    for (size_t start = 0; start < count && (start < FEWEST_STARTS || contest->iterations_left > 0);
         start++) {
        Matrix centres = matrix_slice(contest->options->starts, start * k, k);
        g_auto(Candidate) candidate = {.mixture =
                                           em_start(&contest->em, centres, contest->job, error)};
        if (!candidate.mixture || !try_candidate(contest, &candidate, error))
            return false;
        if (is_better(&candidate, &contest->best)) {
            replace(&contest->best, &candidate);
            *chosen = start;
        }
        job_report(contest->job, start + 1, count);
    }
    return true;
}

// Up to two, while the pieces would on average have twice the rows that a bell needs.
static unsigned most_halvings(Matrix points, const MixtureOptions *options)
{
    size_t needed = rows_for_a_shape(options->covariance, points.columns);
    size_t pieces = points.rows / (2 * needed * options->k);
    return options->k == 1 || pieces < 2 ? 0 : pieces < 4 ? 1 : 2;
}

// Where features have few values, a bell can gain any likelihood by going flat on one of them, and
// a search would find every such place. So it takes no mixture that is flatter than the best.
static bool try_regrouping(Contest *contest, unsigned halvings, GRand *random, GError **error)
{
    Em *em = &contest->em;
    Candidate *best = &contest->best;
    g_auto(Candidate) candidate = {.mixture =
                                       split_and_merge(best->mixture, em->moments.points, halvings,
                                                       random, contest->job, error)};
    contest->iterations_left -= ITERATIONS_OF_PIECES << halvings;
    if (!candidate.mixture || !em_share(em, candidate.mixture, false, contest->job, error) ||
        !try_candidate(contest, &candidate, error))
        return false;
    if (is_better(&candidate, best) && candidate.flat_axes <= best->flat_axes)
        replace(best, &candidate);
    return true;
}

static bool search(Contest *contest, GError **error)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(contest->options->seed);
    unsigned most = most_halvings(contest->em.moments.points, contest->options);
    unsigned failures = 0;
    for (unsigned i = 0; most > 0 && i < MOST_REGROUPINGS && failures < MOST_FAILURES &&
                         contest->iterations_left > 0;
         i++) {
        double before = contest->best.log_likelihood;
        if (!try_regrouping(contest, 1 + i % most, random, error))
            return false;
        failures = contest->best.log_likelihood > before + SLIGHT_GAIN ? 0 : failures + 1;
    }
    return true;
}

static double iterations_allowed(const Moments *moments)
{
    double shares = (double)moments->points.rows * (double)moments->sums.rows;
    return SEARCH_WORK / (shares * (SHARE_WORK + (double)moments->sums.columns));
}

static size_t enough_rows(Matrix points, size_t k)
{
    return MIN(points.rows, MAX(SAMPLE_ROWS, SAMPLE_ROWS_PER_MEAN * k * points.columns));
}

Matrix mixture_sample(Matrix points, size_t k)
{
    size_t rows = enough_rows(points, k);
    g_autofree uint32_t *chosen = sample_rows(points.rows, rows);
    Matrix sample = matrix_new(rows, points.columns);
    matrix_gather(sample, points, chosen);
    return sample;
}

bool mixture_choose_start(Matrix points, const MixtureOptions *options, MixtureResult *result,
                          Mixture **found, Job *job, GError **error)
{
    if (options->starts.rows == options->k && !options->search)
        return true;
    g_auto(Matrix) sample = mixture_sample(points, options->k);
    result->sample_rows = sample.rows < points.rows ? sample.rows : 0;
    g_auto(Contest) contest = {.options = options, .job = job, .best.wasted = SIZE_MAX};
    if (!em_init(&contest.em, sample, options->covariance, options->k, error))
        return false;
    contest.iterations_left = options->search ? iterations_allowed(&contest.em.moments) : INFINITY;
    if (!try_starts(&contest, &result->start, error) ||
        (options->search && !search(&contest, error)))
        return false;
    if (options->search)
        *found = g_steal_pointer(&contest.best.mixture);
    return true;
}
