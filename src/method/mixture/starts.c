#include "method/mixture/starts.h"

#include "method/mixture/em.h"
#include "space/sample.h"

enum {
    TRIAL_ITERATIONS = 100,
    SAMPLE_ROWS = 10000,
    SAMPLE_ROWS_PER_MEAN = 20, // at least, for each coordinate of each mean
};

static const double TRIAL_TOLERANCE = 1e-5;

typedef struct {
    size_t wasted; // components that are empty, or rest on too few rows
    double log_likelihood;
} Trial;

// A bell on a handful of rows can have any likelihood, and says nothing about the data. Trials that
// end within the tolerance of each other have found the same fit, and the earlier start stands.
static bool is_better(Trial trial, Trial best)
{
    if (trial.wasted != best.wasted)
        return trial.wasted < best.wasted;
    return trial.log_likelihood > best.log_likelihood + TRIAL_TOLERANCE;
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
    for (size_t i = 0; i < rows; i++)
        matrix_set_row(sample, i, matrix_row(points, chosen[i]));
    return sample;
}

static bool try_start(Em *em, Matrix centres, Trial *trial, const Job *job, GError **error)
{
    g_autoptr(Mixture) mixture = em_start(em, centres, job, error);
    if (!mixture)
        return false;
    *trial = (Trial){.log_likelihood = -INFINITY};
    double rise = INFINITY;
    for (size_t count = 0; count < TRIAL_ITERATIONS && rise >= TRIAL_TOLERANCE; count++) {
        em_fit(em, mixture);
        if (!em_share(em, mixture, false, job, error))
            return false;
        rise = em->moments.log_likelihood - trial->log_likelihood;
        trial->log_likelihood = em->moments.log_likelihood;
    }
    for (size_t cluster = 0; cluster < centres.rows; cluster++) {
        ComponentState state = em_component_state(em, mixture, cluster);
        trial->wasted += state == COMPONENT_TOO_FEW_ROWS || state == COMPONENT_EMPTY;
    }
    return true;
}

static bool try_starts(Matrix points, const MixtureOptions *options, size_t *chosen, Job *job,
                       GError **error)
{
    size_t k = options->k;
    g_auto(Em) em = {0};
    if (!em_init(&em, points, options->covariance, k, error))
        return false;
    size_t count = options->starts.rows / k;
    Trial best = {.wasted = SIZE_MAX};
    for (size_t start = 0; start < count; start++) {
        Trial trial;
        if (!try_start(&em, matrix_slice(options->starts, start * k, k), &trial, job, error))
            return false;
        if (is_better(trial, best)) {
            best = trial;
            *chosen = start;
        }
        job_report(job, start + 1, count);
    }
    return true;
}

bool mixture_choose_start(Matrix points, const MixtureOptions *options, MixtureResult *result,
                          Job *job, GError **error)
{
    if (options->starts.rows == options->k)
        return true;
    if (enough_rows(points, options->k) == points.rows)
        return try_starts(points, options, &result->start, job, error);
    g_auto(Matrix) sample = mixture_sample(points, options->k);
    result->sample_rows = sample.rows;
    return try_starts(sample, options, &result->start, job, error);
}
