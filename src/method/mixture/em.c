// With r the rows' shares in a component, and n their sum:
//
//   M step   weight = n / rows,  mean = sum r x / n,  covariance = sum r (x - mean)(x - mean)' / n
//   E step   r = weight * N(x; mean, covariance), scaled so that each row's shares add up to 1
//
// The E step hands the M step those sums, and not the shares: see em.h.
#include "method/mixture/em.h"

#include "method/clustering.h"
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

bool em_init(Em *em, Matrix points, CovarianceKind kind, size_t k, const double *steps,
             GError **error)
{
    *em = (Em){.labels = memory_new(uint32_t, points.rows, error), .steps = steps};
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

static double *variance_of(Mixture *mixture, size_t cluster, size_t axis)
{
    size_t place = covariance_is_matrix(mixture->kind) ? axis * (mixture->means.columns + 1) : axis;
    return matrix_row(mixture->covariances, cluster) + place % mixture->covariances.columns;
}

static void add_to_variances(Mixture *mixture, size_t cluster, double amount)
{
    size_t count = MIN(mixture->means.columns, mixture->covariances.columns);
    for (size_t axis = 0; axis < count; axis++)
        *variance_of(mixture, cluster, axis) += amount;
}

Mixture *em_start(Em *em, Matrix centres, const uint32_t *labels, const Job *job, GError **error)
{
    if (labels)
        memcpy(em->labels, labels, em->moments.points.rows * sizeof *labels);
    else
        assign_nearest(em->moments.points, centres, em->labels);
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
        for (size_t j = covariance_is_matrix(kind) ? 0 : i; j <= i; j++) {
            double entry = *products++ / total - (offsets[i] / total) * (offsets[j] / total);
            if (covariance_is_matrix(kind))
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
    if (total == 0)
        return;
    size_t dimensions = mixture->means.columns;
    for (size_t i = 0; i < dimensions; i++)
        matrix_row(mixture->means, cluster)[i] =
            matrix_row(em->moments.anchors, cluster)[i] + moments[MOMENT_OFFSETS + i] / total;
    fit_covariance(mixture->kind, moments, dimensions, matrix_row(mixture->covariances, cluster));
}

// Every component gets the weighted mean of their covariances.
static void tie_covariances(Mixture *mixture)
{
    Matrix covariances = mixture->covariances;
    for (size_t i = 0; i < covariances.columns; i++) {
        double mean = 0;
        for (size_t cluster = 0; cluster < covariances.rows; cluster++)
            mean += mixture->weights[cluster] * matrix_row(covariances, cluster)[i];
        for (size_t cluster = 0; cluster < covariances.rows; cluster++)
            matrix_row(covariances, cluster)[i] = mean;
    }
}

// One ridge is enough unless rounding outweighs it, which takes a wild row among many millions.
static void add_ridge(const Em *em, Mixture *mixture, size_t cluster)
{
    double ridge = RIDGE * em->variance;
    do {
        add_to_variances(mixture, cluster, ridge);
        ridge *= 2;
    } while (!mixture_prepare(mixture, cluster) && isfinite(ridge));
}

// With a deviation of half a step or more, a bell's densities at the recorded values add up to 1
// over the step, as probabilities would. So it gains nothing by sitting on one of them.
static void widen_to_steps(const Em *em, Mixture *mixture, size_t cluster)
{
    bool widened = false;
    for (size_t axis = 0; em->steps && axis < mixture->means.columns; axis++) {
        double least = em->steps[axis] * em->steps[axis] / 4;
        double lack = least > 0 ? least - mixture_narrowest_variance(mixture, cluster, axis) : 0;
        double *variance = variance_of(mixture, cluster, axis);
        if (lack > 0) {
            *variance =
                covariance_is_matrix(mixture->kind) ? *variance + lack : MAX(*variance, least);
            widened = true;
        }
    }
    if (widened)
        mixture_prepare(mixture, cluster);
}

void em_fit(const Em *em, Mixture *mixture)
{
    size_t k = mixture->means.rows;
    for (size_t cluster = 0; cluster < k; cluster++)
        fit_component(em, mixture, cluster);
    if (mixture->kind == COVARIANCE_TIED)
        tie_covariances(mixture);
    for (size_t cluster = 0; cluster < k; cluster++)
        if (mixture->weights[cluster] > 0 || mixture->kind == COVARIANCE_TIED) {
            add_ridge(em, mixture, cluster);
            widen_to_steps(em, mixture, cluster);
        } else {
            mixture_prepare(mixture, cluster);
        }
}

bool em_share(Em *em, const Mixture *mixture, bool relabel, const Job *job, GError **error)
{
    set_anchors(em, mixture->means);
    moments_of_shares(&em->moments, mixture, relabel ? em->labels : NULL, job);
    return job_continues(job, error);
}

// The trace of the inverse covariance, times the ridge, is the sum of ridge / (ridge + variance)
// over the bell's axes: about the number of them along which the ridge is all the spread it has.
static size_t flat_axes(const Em *em, const Mixture *mixture, size_t cluster)
{
    const double *whitening = matrix_row(mixture->whitening, cluster);
    double count = 0;
    for (size_t i = 0; i < mixture->whitening.columns; i++)
        count += RIDGE * em->variance * whitening[i] * whitening[i];
    return (size_t)round(count);
}

// The rows that give a component its shape, as a multiple of the fewest that could.
static double row_supply(const Em *em, const Mixture *mixture, size_t cluster)
{
    bool tied = mixture->kind == COVARIANCE_TIED;
    double rows = round((tied ? 1 : mixture->weights[cluster]) * (double)em->moments.points.rows);
    return rows / (double)rows_for_shapes(mixture->kind, tied ? mixture->means.rows : 1,
                                          mixture->means.columns);
}

ComponentState em_component_state(const Em *em, const Mixture *mixture, size_t cluster)
{
    if (mixture->weights[cluster] == 0)
        return COMPONENT_EMPTY;
    size_t flat = flat_axes(em, mixture, cluster);
    if (flat == 0)
        return COMPONENT_SOUND;
    size_t dimensions = mixture->means.columns;
    if (row_supply(em, mixture, cluster) < 1)
        return COMPONENT_TOO_FEW_ROWS;
    return flat == dimensions ? COMPONENT_EQUAL_ROWS : COMPONENT_FLAT;
}

// All are flat alike where a feature is constant, or follows from others.
size_t em_collapsed(const Em *em, const Mixture *mixture, double least_supply)
{
    size_t least_flat = SIZE_MAX;
    for (size_t cluster = 0; cluster < mixture->means.rows; cluster++)
        least_flat = MIN(least_flat, flat_axes(em, mixture, cluster));
    size_t count = 0;
    for (size_t cluster = 0; cluster < mixture->means.rows; cluster++)
        count += mixture->weights[cluster] == 0 ||
                 row_supply(em, mixture, cluster) < least_supply ||
                 flat_axes(em, mixture, cluster) > least_flat;
    return count;
}
