#include "brute_force.h"
#include "covariance.h"

#include "space/pca/eigen.h"

static double weighted_moments(Matrix points, const double *weights, double *mean, Matrix scatter)
{
    double total = 0;
    for (size_t row = 0; row < points.rows; row++)
        total += weights[row];
    for (size_t row = 0; row < points.rows; row++)
        for (size_t i = 0; i < points.columns; i++)
            mean[i] += weights[row] / total * matrix_row(points, row)[i];
    for (size_t row = 0; row < points.rows; row++) {
        const double *x = matrix_row(points, row);
        for (size_t i = 0; i < points.columns; i++)
            for (size_t j = 0; j < points.columns; j++)
                matrix_row(scatter, i)[j] += weights[row] * (x[i] - mean[i]) * (x[j] - mean[j]);
    }
    return total;
}

static double mean_of_diagonal(Matrix matrix)
{
    double sum = 0;
    for (size_t i = 0; i < matrix.rows; i++)
        sum += matrix_row(matrix, i)[i];
    return sum / (double)matrix.rows;
}

static double ridge_for(Matrix points)
{
    g_autofree double *ones = g_new(double, points.rows);
    for (size_t row = 0; row < points.rows; row++)
        ones[row] = 1;
    g_autofree double *mean = g_new0(double, points.columns);
    g_auto(Matrix) scatter = matrix_new(points.columns, points.columns);
    double rows = weighted_moments(points, ones, mean, scatter);
    return 1e-6 * mean_of_diagonal(scatter) / (rows - 1);
}

static void fit_component(Matrix points, Matrix shares, Mixture *mixture, size_t cluster)
{
    size_t d = points.columns;
    g_autofree double *weights = g_new(double, points.rows);
    for (size_t row = 0; row < points.rows; row++)
        weights[row] = matrix_row(shares, row)[cluster];
    g_autofree double *mean = g_new0(double, d);
    g_auto(Matrix) scatter = matrix_new(d, d);
    double total = weighted_moments(points, weights, mean, scatter);
    mixture->weights[cluster] = total / (double)points.rows;
    if (total == 0)
        return;
    matrix_set_row(mixture->means, cluster, mean);
    double ridge = ridge_for(points);
    double *covariance = matrix_row(mixture->covariances, cluster);
    for (size_t i = 0; i < mixture->covariances.columns; i++)
        if (covariance_is_matrix(mixture->kind))
            covariance[i] = scatter.values[i] / total + (i / d == i % d ? ridge : 0);
        else if (mixture->kind == COVARIANCE_DIAGONAL)
            covariance[i] = matrix_row(scatter, i)[i] / total + ridge;
        else
            covariance[i] = mean_of_diagonal(scatter) / total + ridge;
}

void brute_force_fit(Matrix points, Matrix shares, Mixture *mixture)
{
    for (size_t cluster = 0; cluster < shares.columns; cluster++)
        fit_component(points, shares, mixture, cluster);
    if (mixture->kind != COVARIANCE_TIED)
        return;
    g_auto(Matrix) pooled = matrix_new(1, mixture->covariances.columns);
    for (size_t i = 0; i < matrix_size(mixture->covariances); i++)
        pooled.values[i % pooled.columns] +=
            mixture->weights[i / pooled.columns] * mixture->covariances.values[i];
    for (size_t cluster = 0; cluster < shares.columns; cluster++)
        matrix_set_row(mixture->covariances, cluster, pooled.values);
}

static void set_log_densities(Matrix points, const Mixture *mixture, size_t cluster, Matrix logs)
{
    size_t d = points.columns;
    g_auto(Matrix) covariance = matrix_new(d, d);
    g_auto(Matrix) axes = matrix_new(d, d);
    g_autofree double *variances = g_new(double, d);
    mixture_covariance(mixture, cluster, covariance);
    jacobi_solve(covariance, variances, axes);
    const double *mean = matrix_row(mixture->means, cluster);
    for (size_t row = 0; row < points.rows; row++) {
        double sum = log(mixture->weights[cluster]);
        for (size_t axis = 0; axis < d; axis++) {
            double along = 0;
            for (size_t i = 0; i < d; i++)
                along += matrix_row(axes, axis)[i] * (matrix_row(points, row)[i] - mean[i]);
            sum -= (along * along / variances[axis] + log(2 * G_PI * variances[axis])) / 2;
        }
        matrix_row(logs, row)[cluster] = sum;
    }
}

double brute_force_share(Matrix points, const Mixture *mixture, Matrix shares)
{
    for (size_t cluster = 0; cluster < shares.columns; cluster++)
        set_log_densities(points, mixture, cluster, shares);
    double sum = 0;
    for (size_t row = 0; row < points.rows; row++) {
        double *logs = matrix_row(shares, row);
        double log_total = -INFINITY;
        for (size_t i = 0; i < shares.columns; i++)
            if (isfinite(logs[i]))
                log_total = fmax(log_total, logs[i]) + log1p(exp(-fabs(log_total - logs[i])));
        for (size_t i = 0; i < shares.columns; i++)
            logs[i] = exp(logs[i] - log_total);
        sum += log_total;
    }
    return sum / (double)points.rows;
}
