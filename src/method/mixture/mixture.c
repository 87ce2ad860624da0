#include "method/mixture/mixture.h"

#include "method/mixture/row_block.h"
#include "util/memory.h"
#include "util/text.h"

const char *const covariance_names[] = {"full", "diagonal", "spherical", "tied", "auto", NULL};

// A matrix takes d^2 numbers in every iteration of the history, and d^2 work a row.
enum { MOST_MATRIX_DIMENSIONS = 256, MOST_MATRIX_ENTRIES = 1 << 22 };

static const double WEIGHT_SLACK = 1e-6; // of their sum, for weights that were written as text

// The C library's may round differently from one processor to the next.
static double logarithm(double value)
{
    return SIMD_PICK(row_block_kernels)->log(value);
}

size_t covariance_size(CovarianceKind kind, size_t dimensions)
{
    if (covariance_is_matrix(kind))
        return dimensions * dimensions;
    return kind == COVARIANCE_DIAGONAL ? dimensions : 1;
}

size_t rows_for_shapes(CovarianceKind kind, size_t k, size_t dimensions)
{
    if (kind == COVARIANCE_TIED)
        return k + dimensions;
    return k * (kind == COVARIANCE_FULL ? dimensions + 1 : 2);
}

bool mixture_check_size(CovarianceKind kind, size_t k, size_t dimensions, GError **error)
{
    if (!covariance_is_matrix(kind) || dimensions == 0)
        return true;
    if (dimensions > MOST_MATRIX_DIMENSIONS)
        return fail(error,
                    "%s covariances take at most %d features, and there are %s: use "
                    "--covariance diagonal, or fewer features",
                    covariance_names[kind], MOST_MATRIX_DIMENSIONS, text_count(dimensions).text);
    size_t most = MOST_MATRIX_ENTRIES / covariance_size(kind, dimensions);
    return k <= most ||
           fail(error,
                "with %zu feature%s, %s covariances allow k up to %s: use --covariance "
                "diagonal, or a smaller k",
                dimensions, text_plural(dimensions), covariance_names[kind], text_count(most).text);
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

static bool set_whitening(Mixture *mixture, size_t cluster)
{
    size_t dimensions = mixture->means.columns;
    double *covariance = matrix_row(mixture->covariances, cluster);
    double *whitening = matrix_row(mixture->whitening, cluster);
    if (covariance_is_matrix(mixture->kind))
        return cholesky_inverse_factor((Matrix){covariance, dimensions, dimensions},
                                       (Matrix){whitening, dimensions, dimensions});
    for (size_t axis = 0; axis < dimensions; axis++) {
        double variance = covariance[axis % mixture->covariances.columns];
        if (!(variance > 0))
            return false;
        whitening[axis] = 1 / sqrt(variance);
    }
    return true;
}

// Half the logarithm of the determinant of a component's covariance.
static double log_volume(const Mixture *mixture, size_t cluster)
{
    size_t dimensions = mixture->means.columns;
    size_t diagonal_step = covariance_is_matrix(mixture->kind) ? dimensions + 1 : 1;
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
                                  log_volume(mixture, cluster) -
                                  (double)mixture->means.columns * logarithm(2 * G_PI) / 2;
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
    size_t size = covariance_is_matrix(mixture->kind) ? mixture->means.columns : 0;
    const double *covariance = matrix_row(mixture->covariances, cluster);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < i; j++)
            if (covariance[i * size + j] != covariance[j * size + i])
                return false;
    return true;
}

static bool prepare_saved(Mixture *mixture, GError **error)
{
    if (!are_weights(mixture->weights, mixture->means.rows))
        return fail(error, "the mixture's weights must be 0 or more, and add up to 1");
    for (size_t cluster = 0; cluster < mixture->means.rows; cluster++)
        if (!is_symmetric(mixture, cluster) || !mixture_prepare(mixture, cluster))
            return fail(error, "the covariance of cluster %zu is not symmetric positive definite",
                        cluster + 1);
    return true;
}

Mixture *mixture_from_parameters(CovarianceKind kind, const double *weights, Matrix means,
                                 Matrix covariances, GError **error)
{
    g_autoptr(Mixture) mixture = mixture_new(kind, means.rows, means.columns, error);
    if (!mixture)
        return NULL;
    memcpy(mixture->weights, weights, means.rows * sizeof *weights);
    matrix_copy(&mixture->means, means);
    matrix_copy(&mixture->covariances, covariances);
    return prepare_saved(mixture, error) ? g_steal_pointer(&mixture) : NULL;
}

size_t mixture_parameters(const Mixture *mixture)
{
    size_t k = mixture->means.rows;
    size_t dimensions = mixture->means.columns;
    size_t per_covariance = covariance_is_matrix(mixture->kind) ? dimensions * (dimensions + 1) / 2
                                                                : mixture->covariances.columns;
    return k - 1 + k * dimensions + (mixture->kind == COVARIANCE_TIED ? 1 : k) * per_covariance;
}

double mixture_bic(const Mixture *mixture, double log_likelihood, size_t rows)
{
    return (double)mixture_parameters(mixture) * logarithm((double)rows) -
           2 * (double)rows * log_likelihood;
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

Mixture *mixture_moved(const Mixture *mixture, Matrix means, GError **error)
{
    Mixture *moved = mixture_copy(mixture, error);
    for (size_t cluster = 0; moved && cluster < means.rows; cluster++) {
        const double *mean = matrix_row(means, cluster);
        if (squared_distance(mean, matrix_row(moved->means, cluster), means.columns) > 0)
            revive_if_empty(moved, cluster);
        matrix_set_row(moved->means, cluster, mean);
    }
    return moved;
}

static double whitening_entry(const Mixture *mixture, size_t cluster, size_t row, size_t column)
{
    const double *whitening = matrix_row(mixture->whitening, cluster);
    if (covariance_is_matrix(mixture->kind))
        return whitening[row * mixture->means.columns + column];
    return row == column ? whitening[row] : 0;
}

Matrix mixture_whiten(const Mixture *mixture, size_t cluster, Matrix points)
{
    const double *mean = matrix_row(mixture->means, cluster);
    Matrix whitened = matrix_new(points.rows, points.columns);
    for (size_t row = 0; row < points.rows; row++)
        for (size_t i = 0; i < points.columns; i++) {
            double sum = 0;
            for (size_t j = covariance_is_matrix(mixture->kind) ? 0 : i; j <= i; j++)
                sum += whitening_entry(mixture, cluster, i, j) *
                       (matrix_row(points, row)[j] - mean[j]);
            matrix_row(whitened, row)[i] = sum;
        }
    return whitened;
}

// The reciprocal of an entry on the diagonal of the inverse covariance, which is W' W.
double mixture_narrowest_variance(const Mixture *mixture, size_t cluster, size_t axis)
{
    size_t end = covariance_is_matrix(mixture->kind) ? mixture->means.columns : axis + 1;
    double precision = 0;
    for (size_t row = axis; row < end; row++) {
        double entry = whitening_entry(mixture, cluster, row, axis);
        precision += entry * entry;
    }
    return 1 / precision;
}
