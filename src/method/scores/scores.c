#include "method/scores/scores.h"

#include "method/scores/silhouette.h"
#include "util/stripes.h"

#include <math.h>

// The silhouette costs rows^2 x dimensions, so above this many dimensions it takes fewer rows.
enum { SILHOUETTE_DIMENSIONS = 16, SILHOUETTE_LEAST_ROWS = 500 };

typedef struct {
    Matrix points;
    const uint32_t *labels;
    const size_t *sizes;
    Matrix means;
    const double *distance_sums; // of each cluster's rows from its mean
} Clusters;

// Each cluster's sum of distances from its mean, then the sum of all their squares.
static void sum_distances(const void *context, size_t begin, size_t end, double *sums)
{
    const Clusters *clusters = context;
    double sse = 0;
    for (size_t row = begin; row < end; row++) {
        uint32_t label = clusters->labels[row];
        double square =
            squared_distance(matrix_row(clusters->points, row), matrix_row(clusters->means, label),
                             clusters->means.columns);
        sums[label] += sqrt(square);
        sse += square;
    }
    sums[clusters->means.rows] += sse;
}

static double squared_separation(const Clusters *clusters, size_t a, size_t b)
{
    return squared_distance(matrix_row(clusters->means, a), matrix_row(clusters->means, b),
                            clusters->means.columns);
}

static double radius(const Clusters *clusters, size_t cluster)
{
    return clusters->distance_sums[cluster] / (double)clusters->sizes[cluster];
}

enum { SUM_BETWEEN, SUM_WORST_OVERLAP, PAIR_SUM_COUNT };

// The sum of squares between clusters, and Davies and Bouldin's sum, from the pairs of means.
static void sum_pairs(const void *context, size_t begin, size_t end, double *sums)
{
    const Clusters *clusters = context;
    for (size_t a = begin; a < end; a++) {
        double worst = 0;
        for (size_t b = 0; b < clusters->means.rows && clusters->sizes[a] > 0; b++) {
            double square = clusters->sizes[b] > 0 ? squared_separation(clusters, a, b) : 0;
            if (square == 0)
                continue;
            double share = (double)clusters->sizes[b] / (double)clusters->points.rows;
            sums[SUM_BETWEEN] += (double)clusters->sizes[a] * share * square / 2;
            worst = fmax(worst, (radius(clusters, a) + radius(clusters, b)) / sqrt(square));
        }
        sums[SUM_WORST_OVERLAP] += worst;
    }
}

static void measure_spread(Scores *scores, Clusters clusters, Job *job)
{
    size_t k = clusters.means.rows;
    size_t rows = clusters.points.rows;
    size_t occupied = 0;
    for (size_t cluster = 0; cluster < k; cluster++)
        occupied += clusters.sizes[cluster] > 0;
    if (occupied < 2 || occupied == rows)
        return;

    size_t columns = clusters.points.columns;
    g_autofree double *distance_sums = g_new(double, k + 1);
    stripes_sum(&(Stripes){rows, columns, k + 1, sum_distances, &clusters}, distance_sums, job);
    clusters.distance_sums = distance_sums;
    double sums[PAIR_SUM_COUNT];
    stripes_sum(&(Stripes){k, k * columns, PAIR_SUM_COUNT, sum_pairs, &clusters}, sums, job);

    double ratio = (sums[SUM_BETWEEN] / (double)(occupied - 1)) /
                   (distance_sums[k] / (double)(rows - occupied));
    scores->calinski_harabasz = isfinite(ratio) ? ratio : NAN;
    scores->davies_bouldin = sums[SUM_WORST_OVERLAP] / (double)occupied;
}

static size_t silhouette_rows(size_t limit, size_t dimensions)
{
    if (dimensions <= SILHOUETTE_DIMENSIONS || limit <= SILHOUETTE_LEAST_ROWS)
        return limit;
    size_t rows = (size_t)((double)limit * sqrt(SILHOUETTE_DIMENSIONS / (double)dimensions));
    return MAX(rows, SILHOUETTE_LEAST_ROWS);
}

bool scores_measure(Scores *scores, Observations observations, const uint32_t *labels, size_t k,
                    size_t silhouette_limit, Job *job, GError **error)
{
    Agreement agreement = agreement_measure(observations, labels, k);
    *scores = (Scores){
        .silhouette = NAN,
        .calinski_harabasz = NAN,
        .davies_bouldin = NAN,
        .purity = agreement.purity,
        .adjusted_rand = agreement.adjusted_rand,
    };
    Matrix points = observations.points;
    g_autofree size_t *sizes = g_new0(size_t, k);
    for (size_t row = 0; row < points.rows; row++)
        sizes[labels[row]]++;
    g_auto(Matrix) means = cluster_means(points, labels, k);
    Clusters clusters = {.points = points, .labels = labels, .sizes = sizes, .means = means};
    measure_spread(scores, clusters, job);

    if (silhouette_limit == 0)
        return job_continues(job, error);
    return silhouette_measure(points, &(Labelling){labels, k, scores}, 1,
                              silhouette_rows(silhouette_limit, points.columns), job, error);
}
