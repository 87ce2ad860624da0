#include "method/mixture/mixture.h"

#include "method/mixture/cholesky.h"
#include "method/mixture/row_block_kernel.h"
#include "util/memory.h"

const char *const covariance_names[] = {"full", "diagonal", "spherical", NULL};

static const double WEIGHT_SLACK = 1e-6; // of their sum, for weights that were written as text

// The C library's may round differently from one processor to the next.
static double logarithm(double value)
{
    return SIMD_PICK(row_block_kernels)->log(value);
}

size_t covariance_size(CovarianceKind kind, size_t dimensions)
{
    if (kind == COVARIANCE_FULL)
        return dimensions * dimensions;
    return kind == COVARIANCE_DIAGONAL ? dimensions : 1;
}

size_t rows_for_a_shape(CovarianceKind kind, size_t dimensions)
{
    return kind == COVARIANCE_FULL ? dimensions + 1 : 2;
}

Mixture *mixture_new(CovarianceKind kind, size_t k, size_t dimensions, GError **error)
{
    size_t covariance = covariance_size(kind, dimensions);
    size_t whitening = MAX(covariance, dimensions);
    double *values = memory_new(double, (2 + dimensions + covariance + whitening) * k, error);
    if (!values)
        return NULL;
    Mixture *mixture = g_new(Mixture, 1);
    *mixture = (Mixture){.kind = kind, .weights = values, .log_peaks = values + k};
    mixture->means = (Matrix){mixture->log_peaks + k, k, dimensions};
    mixture->covariances = (Matrix){matrix_row(mixture->means, k), k, covariance};
    mixture->whitening = (Matrix){matrix_row(mixture->covariances, k), k, whitening};
    return mixture;
}

void mixture_free(Mixture *mixture)
{
    if (mixture)
        memory_free(mixture->weights);
    g_free(mixture);
}

Mixture *mixture_copy(const Mixture *mixture, GError **error)
{
    size_t k = mixture->means.rows;
    Mixture *copy = mixture_new(mixture->kind, k, mixture->means.columns, error);
    size_t count = (size_t)(matrix_row(mixture->whitening, k) - mixture->weights);
    if (copy)
        memcpy(copy->weights, mixture->weights, count * sizeof(double));
    return copy;
}

void mixture_copy_component(Mixture *to, size_t cluster, const Mixture *from, size_t original)
{
    to->weights[cluster] = from->weights[original];
    to->log_peaks[cluster] = from->log_peaks[original];
    matrix_set_row(to->means, cluster, matrix_row(from->means, original));
    matrix_set_row(to->covariances, cluster, matrix_row(from->covariances, original));
    matrix_set_row(to->whitening, cluster, matrix_row(from->whitening, original));
}

// Along an axis, of a covariance that is not full.
static double variance_along(const Mixture *mixture, size_t cluster, size_t axis)
{
    return matrix_row(mixture->covariances, cluster)[axis % mixture->covariances.columns];
}

static bool set_whitening(Mixture *mixture, size_t cluster)
{
    size_t dimensions = mixture->means.columns;
    double *whitening = matrix_row(mixture->whitening, cluster);
    if (mixture->kind == COVARIANCE_FULL)
        return cholesky_inverse_factor(
            (Matrix){matrix_row(mixture->covariances, cluster), dimensions, dimensions},
            (Matrix){whitening, dimensions, dimensions});
    for (size_t axis = 0; axis < dimensions; axis++) {
        double variance = variance_along(mixture, cluster, axis);
        if (!(variance > 0))
            return false;
        whitening[axis] = 1 / sqrt(variance);
    }
    return true;
}

double mixture_log_volume(const Mixture *mixture, size_t cluster)
{
    size_t dimensions = mixture->means.columns;
    size_t diagonal_step = mixture->kind == COVARIANCE_FULL ? dimensions + 1 : 1;
    double volume = 0;
    for (size_t axis = 0; axis < dimensions; axis++)
        volume -= logarithm(matrix_row(mixture->whitening, cluster)[axis * diagonal_step]);
    return volume;
}

bool mixture_prepare(Mixture *mixture, size_t cluster)
{
    if (!set_whitening(mixture, cluster))
        return false;
    double weight = mixture->weights[cluster];
    mixture->log_peaks[cluster] = (weight >= DBL_MIN ? logarithm(weight) : -INFINITY) -
                                  mixture_log_volume(mixture, cluster) -
                                  (double)mixture->means.columns * logarithm(2 * G_PI) / 2;
    return true;
}

static bool is_finite(Matrix matrix)
{
    for (size_t i = 0; i < matrix_size(matrix); i++)
        if (!isfinite(matrix.values[i]))
            return false;
    return true;
}

static bool are_weights(const double *weights, size_t k)
{
    double sum = 0;
    for (size_t cluster = 0; cluster < k; cluster++)
        sum += weights[cluster] >= 0 ? weights[cluster] : NAN;
    return fabs(sum - 1) <= WEIGHT_SLACK;
}

static bool is_symmetric(const Mixture *mixture, size_t cluster)
{
    size_t size = mixture->kind == COVARIANCE_FULL ? mixture->means.columns : 0;
    const double *covariance = matrix_row(mixture->covariances, cluster);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < i; j++)
            if (covariance[i * size + j] != covariance[j * size + i])
                return false;
    return true;
}

static bool check_parameters(CovarianceKind kind, const double *weights, Matrix means,
                             Matrix covariances, GError **error)
{
    if (matrix_size(means) == 0 || covariances.rows != means.rows ||
        covariances.columns != covariance_size(kind, means.columns))
        return fail(error, "the mixture's means and covariances do not match in number or size");
    if (!is_finite(means) || !is_finite(covariances))
        return fail(error, "a mean or a covariance of the mixture is not a finite number");
    return are_weights(weights, means.rows) ||
           fail(error, "the mixture's weights must be 0 or more, and add up to 1");
}

static bool prepare_saved(Mixture *mixture, GError **error)
{
    for (size_t cluster = 0; cluster < mixture->means.rows; cluster++)
        if (!is_symmetric(mixture, cluster) || !mixture_prepare(mixture, cluster))
            return fail(error, "the covariance of cluster %zu is not symmetric positive definite",
                        cluster + 1);
    return true;
}

Mixture *mixture_from_parameters(CovarianceKind kind, const double *weights, Matrix means,
                                 Matrix covariances, GError **error)
{
    if (!check_parameters(kind, weights, means, covariances, error))
        return NULL;
    g_autoptr(Mixture) mixture = mixture_new(kind, means.rows, means.columns, error);
    if (!mixture)
        return NULL;
    memcpy(mixture->weights, weights, means.rows * sizeof *weights);
    matrix_copy(&mixture->means, means);
    matrix_copy(&mixture->covariances, covariances);
    return prepare_saved(mixture, error) ? g_steal_pointer(&mixture) : NULL;
}

void mixture_covariance(const Mixture *mixture, size_t cluster, Matrix covariance)
{
    size_t bytes = matrix_size(covariance) * sizeof(double);
    if (mixture->kind == COVARIANCE_FULL) {
        memcpy(covariance.values, matrix_row(mixture->covariances, cluster), bytes);
        return;
    }
    memset(covariance.values, 0, bytes);
    for (size_t axis = 0; axis < covariance.rows; axis++)
        matrix_row(covariance, axis)[axis] = variance_along(mixture, cluster, axis);
}

double mixture_bic(const Mixture *mixture, double log_likelihood, size_t rows)
{
    size_t dimensions = mixture->means.columns;
    size_t per_covariance = mixture->kind == COVARIANCE_FULL ? dimensions * (dimensions + 1) / 2
                                                             : mixture->covariances.columns;
    size_t parameters = mixture->means.rows * (1 + dimensions + per_covariance) - 1;
    return (double)parameters * logarithm((double)rows) - 2 * (double)rows * log_likelihood;
}

// With no weight, a component could win no rows wherever it was put.
static void revive_if_empty(Mixture *mixture, size_t empty)
{
    if (mixture->weights[empty] > 0)
        return;
    double fair = 1 / (double)mixture->means.rows;
    for (size_t cluster = 0; cluster < mixture->means.rows; cluster++) {
        mixture->weights[cluster] =
            cluster == empty ? fair : mixture->weights[cluster] * (1 - fair);
        mixture_prepare(mixture, cluster);
    }
}

void mixture_move_mean(Mixture *mixture, size_t cluster, const double *position)
{
    matrix_set_row(mixture->means, cluster, position);
    revive_if_empty(mixture, cluster);
}

// An entry of the covariance that the gap between two means would have by itself.
static double gap_product(CovarianceKind kind, const double *a, const double *b, size_t dimensions,
                          size_t entry)
{
    if (kind == COVARIANCE_SPHERICAL)
        return squared_distance(a, b, dimensions) / (double)dimensions;
    size_t i = entry % dimensions;
    size_t j = kind == COVARIANCE_FULL ? entry / dimensions : i;
    return (a[i] - b[i]) * (a[j] - b[j]);
}

bool mixture_merge(Mixture *into, size_t cluster, const Mixture *from, size_t a, size_t b)
{
    size_t dimensions = from->means.columns;
    const double *mean_a = matrix_row(from->means, a);
    const double *mean_b = matrix_row(from->means, b);
    double weight = from->weights[a] + from->weights[b];
    double of_b = weight > 0 ? from->weights[b] / weight : 0;
    double of_a = 1 - of_b;
    for (size_t i = 0; i < from->covariances.columns; i++)
        matrix_row(into->covariances, cluster)[i] =
            of_a * matrix_row(from->covariances, a)[i] +
            of_b * matrix_row(from->covariances, b)[i] +
            of_a * of_b * gap_product(from->kind, mean_a, mean_b, dimensions, i);
    for (size_t i = 0; i < dimensions; i++)
        matrix_row(into->means, cluster)[i] = of_a * mean_a[i] + of_b * mean_b[i];
    into->weights[cluster] = weight;
    return mixture_prepare(into, cluster);
}

// With W the whitening, it is W' W (mean - point).
void mixture_gradient(const Mixture *mixture, size_t cluster, const double *point, double *sum)
{
    const double *mean = matrix_row(mixture->means, cluster);
    const double *entry = matrix_row(mixture->whitening, cluster);
    bool full = mixture->kind == COVARIANCE_FULL;
    for (size_t i = 0; i < mixture->means.columns; i++) {
        const double *row = full ? entry + i * mixture->means.columns : entry;
        double whitened = 0;
        for (size_t j = full ? 0 : i; j <= i; j++)
            whitened += row[j] * (mean[j] - point[j]);
        for (size_t j = full ? 0 : i; j <= i; j++)
            sum[j] += row[j] * whitened;
    }
}
