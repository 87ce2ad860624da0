#include "method/mixture/mixture.h"
#include "method/neighbours/distinct.h"
#include "method/scores/scores.h"
#include "method/trial.h"
#include "task/evidence/evidence.h"

enum { SEED = 1 };
enum { MOST_CLUSTERS_JUDGED = 300 }; // the work grows as the cube

// Clusters keep 60% of their support if a tenth of their rows belong to other peaks.
static const double PURITY_POWER = 5;

// How many columns, from `first` on, say together which one of several categories each row is in:
// each is at one of two values, and just one is at its higher. 1 if they do not.
static size_t category_columns(Matrix points, const double *steps, const double *lows, size_t first)
{
    g_autofree bool *taken = g_new0(bool, points.rows);
    size_t rows_taken = 0;
    for (size_t column = first; column < points.columns && steps[column] > 0; column++) {
        for (size_t row = 0; row < points.rows; row++) {
            double rise = round((matrix_row(points, row)[column] - lows[column]) / steps[column]);
            if (rise > 1 || (rise == 1 && taken[row]))
                return 1;
            taken[row] |= rise == 1;
            rows_taken += rise == 1;
        }
        if (rows_taken == points.rows)
            return column + 1 - first;
    }
    return 1;
}

// A value recorded in steps stands for the interval around it, so each is moved at random within
// that. The gap between 0 and 1, or between two ratings, is then no valley. Nor is that between
// categories, which become the steps of one coordinate.
static Matrix spread_within_steps(Matrix points)
{
    g_autofree double *steps = resolution(points);
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autofree double *lows = g_memdup2(points.values, points.columns * sizeof(double));
    for (size_t i = 0; i < matrix_size(points); i++)
        lows[i % points.columns] = fmin(lows[i % points.columns], points.values[i]);
    g_autofree size_t *widths = g_new0(size_t, points.columns);
    size_t coordinates = 0;
    for (size_t column = 0; column < points.columns; column += widths[coordinates++])
        widths[coordinates] = category_columns(points, steps, lows, column);

    Matrix moved = matrix_new(points.rows, coordinates);
    for (size_t row = 0; row < points.rows; row++)
        for (size_t i = 0, first = 0; i < coordinates; first += widths[i++]) {
            const double *values = matrix_row(points, row) + first;
            size_t category = 0;
            while (widths[i] > 1 && values[category] == lows[first + category])
                category++;
            double place = widths[i] > 1 ? (double)category * steps[first] : values[0];
            matrix_row(moved, row)[i] = place + steps[first] * (g_rand_double(random) - 0.5);
        }
    return moved;
}

bool judge_init(Judge *judge, Matrix points, bool any_shape, size_t k, Job *job, GError **error)
{
    *judge = (Judge){.points = spread_within_steps(points)};
    return !any_shape || peaks_find(&judge->peaks, judge->points, k, job, error);
}

void judge_clear(Judge *judge)
{
    matrix_clear(&judge->points);
    g_free(judge->peaks.basins);
}

// For matrix_clear: the points in coordinates in which the average cluster is round.
static Matrix whitened(Matrix points, const uint32_t *labels, size_t k)
{
    size_t dimensions = points.columns;
    g_auto(Matrix) means = cluster_means(points, labels, k);
    g_auto(Matrix) scatter = matrix_new(dimensions, dimensions);
    for (size_t row = 0; row < points.rows; row++) {
        const double *point = matrix_row(points, row);
        const double *mean = labels[row] < k ? matrix_row(means, labels[row]) : point;
        for (size_t i = 0; i < dimensions; i++)
            for (size_t j = 0; j <= i; j++)
                matrix_row(scatter, i)[j] += (point[i] - mean[i]) * (point[j] - mean[j]);
    }
    g_auto(Matrix) inverse = matrix_new(dimensions, dimensions);
    if (!cholesky_inverse_factor(scatter, inverse))
        return (Matrix){0};
    Matrix round = matrix_new(points.rows, dimensions);
    for (size_t row = 0; row < points.rows; row++)
        for (size_t i = 0; i < dimensions; i++)
            for (size_t j = 0; j <= i; j++)
                matrix_row(round, row)[i] += matrix_row(inverse, i)[j] * matrix_row(points, row)[j];
    return round;
}

// A mixture's clusters may be tilted, and its borders are crossed squarely once they are round.
// With few rows for each dimension, rounding them would itself open gaps.
static Evidence across_borders(Matrix points, const Method *method, const uint32_t *labels,
                               size_t k)
{
    enum { ROWS_PER_DIMENSION = 10 };
    if (k > MOST_CLUSTERS_JUDGED)
        return (Evidence){.borders = k - 1, .support = -(double)k};
    bool tilted =
        method->uses & USES_COVARIANCE && points.rows >= ROWS_PER_DIMENSION * points.columns;
    g_auto(Matrix) round = tilted ? whitened(points, labels, k) : (Matrix){0};
    return evidence_across_borders(round.values ? round : points, labels, k);
}

// For g_free. Where valleys part the peaks, scattered rows make no cluster, however empty it is
// between them. Elsewhere, leaving the noise out would empty every border.
static uint32_t *labels_counted(const Judge *judge, const Clustering *clustering)
{
    const Peaks *peaks = &judge->peaks;
    uint32_t *labels = g_memdup2(clustering->labels, judge->points.rows * sizeof *labels);
    for (size_t row = 0; peaks->evidence.valleys > 0 && row < judge->points.rows; row++)
        if (peaks->basins[row] > (int32_t)peaks->evidence.borders)
            labels[row] = (uint32_t)clustering->k;
    if (peaks->evidence.valleys == 0 && clustering->noise > 0)
        labels_share_out_noise(judge->points, labels, clustering->k, NULL);
    return labels;
}

// Clusters have the evidence of their own borders, less if they mix rows that a valley parts. If
// that is more, they have the peaks' evidence, less as far as they differ from the peaks.
Evidence judge_clusters(const Judge *judge, const Method *method, const Clustering *clustering)
{
    size_t k = clustering->k;
    if (k < 2)
        return (Evidence){0};
    Evidence of_peaks = judge->peaks.evidence;
    g_autofree uint32_t *counted = labels_counted(judge, clustering);
    Evidence own = across_borders(judge->points, method, counted, k);
    if (of_peaks.support <= 0)
        return own;
    Observations basins = {judge->points, judge->peaks.basins, of_peaks.borders + 2};
    Agreement agreement = agreement_measure(basins, clustering->labels, k);
    if (of_peaks.valleys > 0) {
        own.astray = 1 - agreement.purity;
        own.support *= own.support > 0 ? pow(agreement.purity, PURITY_POWER) : 1;
    }
    of_peaks.astray = fmin(1 - agreement.adjusted_rand, 1);
    of_peaks.support -= of_peaks.astray * (double)of_peaks.borders;
    if (!(method->uses & USES_K))
        return of_peaks;
    return k <= of_peaks.borders + 1 && of_peaks.support > own.support ? of_peaks : own;
}
