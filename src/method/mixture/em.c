// With r the rows' shares in a component, and n their sum:
//
//   M step   weight = n / rows,  mean = sum r x / n,  covariance = sum r (x - mean)(x - mean)' / n
//   E step   r = weight * N(x; mean, covariance), scaled so that each row's shares add up to 1
//
// The E step hands the M step those sums, and not the shares: see moments.h.
#include "method/mixture/em.h"

#include "method/kmeans/assign.h"
#include "util/memory.h"

// What every variance gains, as a fraction of the features' mean variance. Without it a bell could
// shrink onto one row, and the likelihood would have no bound.
static const double RIDGE = 1e-6;

enum { LEAST, GREATEST };

static Matrix find_extent(Matrix points)
{
    Matrix extent = matrix_new(2, points.columns);
    matrix_set_row(extent, LEAST, points.values);
    matrix_set_row(extent, GREATEST, points.values);
    double *least = matrix_row(extent, LEAST);
    double *greatest = matrix_row(extent, GREATEST);
    for (size_t row = 1; row < points.rows; row++)
        for (size_t i = 0; i < points.columns; i++) {
            least[i] = MIN(least[i], matrix_row(points, row)[i]);
            greatest[i] = MAX(greatest[i], matrix_row(points, row)[i]);
        }
    return extent;
}

// Rows that are all equal have no scale of their own, and get 1.
static double mean_variance(Matrix points)
{
    const double *origin = points.values;
    g_autofree double *mean = g_new0(double, points.columns);
    for (size_t row = 0; row < points.rows; row++)
        for (size_t i = 0; i < points.columns; i++)
            mean[i] += matrix_row(points, row)[i] - origin[i];
    for (size_t i = 0; i < points.columns; i++)
        mean[i] = origin[i] + mean[i] / (double)points.rows;
    double squares = 0;
    for (size_t row = 0; row < points.rows; row++)
        squares += squared_distance(matrix_row(points, row), mean, points.columns);
    double variance = squares / (double)(MAX(points.rows - 1, 1) * points.columns);
    return variance > 0 ? MAX(variance, DBL_MIN / RIDGE) : 1;
}

bool em_init(Em *em, Matrix points, CovarianceKind kind, size_t k, GError **error)
{
    *em = (Em){.labels = memory_new(uint32_t, points.rows, error)};
    if (!em->labels)
        return false;
    em->extent = find_extent(points);
    em->variance = mean_variance(points);
    moments_init(&em->moments, points, kind, k);
    return true;
}

void em_clear(Em *em)
{
    moments_clear(&em->moments);
    memory_free(em->labels);
    matrix_clear(&em->extent);
}

// A mean that was put far outside the data would cost the offsets from it all their digits.
static void set_anchors(Em *em, Matrix means)
{
    for (size_t cluster = 0; cluster < means.rows; cluster++)
        for (size_t i = 0; i < means.columns; i++)
            matrix_row(em->moments.anchors, cluster)[i] =
                CLAMP(matrix_row(means, cluster)[i], matrix_row(em->extent, LEAST)[i],
                      matrix_row(em->extent, GREATEST)[i]);
}

static void add_to_variances(Mixture *mixture, size_t cluster, double amount)
{
    size_t step = mixture->kind == COVARIANCE_FULL ? mixture->means.columns + 1 : 1;
    for (size_t i = 0; i < mixture->covariances.columns; i += step)
        matrix_row(mixture->covariances, cluster)[i] += amount;
}

Mixture *em_start(Em *em, Matrix centres, const Job *job, GError **error)
{
    assign_nearest(em->moments.points, centres, em->labels);
    return em_start_from_labels(em, centres, job, error);
}

Mixture *em_start_from_labels(Em *em, Matrix centres, const Job *job, GError **error)
{
    set_anchors(em, centres);
    moments_of_labels(&em->moments, em->labels, job);
    if (!job_continues(job, error))
        return NULL;
    Mixture *mixture = mixture_new(em->moments.kind, centres.rows, centres.columns, error);
    if (!mixture)
        return NULL;
    matrix_copy(&mixture->means, centres);
    memset(mixture->covariances.values, 0, matrix_size(mixture->covariances) * sizeof(double));
    for (size_t cluster = 0; cluster < centres.rows; cluster++) {
        mixture->weights[cluster] = 1 / (double)centres.rows;
        add_to_variances(mixture, cluster, em->variance);
        mixture_prepare(mixture, cluster);
    }
    return mixture;
}

// The mean of the offsets' products, less the product of their means.
static void fit_covariance(CovarianceKind kind, const double *moments, size_t dimensions,
                           double *covariance)
{
    double total = moments[MOMENT_TOTAL];
    const double *offsets = moments + MOMENT_OFFSETS;
    const double *products = offsets + dimensions;
    covariance[0] = 0;
    for (size_t i = 0; i < dimensions; i++)
        for (size_t j = kind == COVARIANCE_FULL ? 0 : i; j <= i; j++) {
            double entry = *products++ / total - (offsets[i] / total) * (offsets[j] / total);
            if (kind == COVARIANCE_FULL)
                covariance[i * dimensions + j] = covariance[j * dimensions + i] = entry;
            else if (kind == COVARIANCE_DIAGONAL)
                covariance[i] = entry;
            else
                covariance[0] += entry / (double)dimensions;
        }
}

static void fit_component(const Em *em, Mixture *mixture, size_t cluster)
{
    const double *moments = matrix_row(em->moments.sums, cluster);
    double total = moments[MOMENT_TOTAL];
    mixture->weights[cluster] = total / (double)em->moments.points.rows;
    if (total == 0) {
        mixture_prepare(mixture, cluster);
        return;
    }

    size_t dimensions = mixture->means.columns;
    for (size_t i = 0; i < dimensions; i++)
        matrix_row(mixture->means, cluster)[i] =
            matrix_row(em->moments.anchors, cluster)[i] + moments[MOMENT_OFFSETS + i] / total;
    fit_covariance(mixture->kind, moments, dimensions, matrix_row(mixture->covariances, cluster));

    // One ridge is enough unless rounding outweighs it, which takes a wild row among many millions.
    double ridge = RIDGE * em->variance;
    do {
        add_to_variances(mixture, cluster, ridge);
        ridge *= 2;
    } while (!mixture_prepare(mixture, cluster) && isfinite(ridge));
}

void em_fit(const Em *em, Mixture *mixture)
{
    for (size_t cluster = 0; cluster < mixture->means.rows; cluster++)
        fit_component(em, mixture, cluster);
}

bool em_share(Em *em, const Mixture *mixture, bool relabel, const Job *job, GError **error)
{
    set_anchors(em, mixture->means);
    moments_of_shares(&em->moments, mixture, relabel ? em->labels : NULL, job);
    return job_continues(job, error);
}

// The trace of the inverse covariance, times the ridge, is the sum of ridge / (ridge + variance)
// over the bell's axes: about the number of them along which the ridge is all the spread it has.
size_t em_flat_axes(const Em *em, const Mixture *mixture, size_t cluster)
{
    const double *whitening = matrix_row(mixture->whitening, cluster);
    double count = 0;
    for (size_t i = 0; i < mixture->whitening.columns; i++)
        count += RIDGE * em->variance * whitening[i] * whitening[i];
    return (size_t)round(count);
}

ComponentState em_component_state(const Em *em, const Mixture *mixture, size_t cluster)
{
    if (mixture->weights[cluster] == 0)
        return COMPONENT_EMPTY;
    size_t flat = em_flat_axes(em, mixture, cluster);
    if (flat == 0)
        return COMPONENT_SOUND;
    size_t dimensions = mixture->means.columns;
    size_t rows = (size_t)round(mixture->weights[cluster] * (double)em->moments.points.rows);
    if (rows < rows_for_a_shape(mixture->kind, dimensions))
        return COMPONENT_TOO_FEW_ROWS;
    return flat == dimensions ? COMPONENT_EQUAL_ROWS : COMPONENT_FLAT;
}
