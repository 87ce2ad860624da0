#include "method/scores/scores.h"

#include "method/scores/silhouette.h"
#include "util/memory.h"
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

// Pairs of rows that have a class.
typedef struct {
    double all;
    double same_cluster;
    double same_class;
    double same_both;
} Pairs;

// Hubert and Arabie's index. Where it would be 0 / 0, clusters and classes are the same.
static double adjusted_rand(Pairs pairs)
{
    if (pairs.same_both == pairs.same_cluster && pairs.same_both == pairs.same_class)
        return 1;
    double expected = pairs.same_class * (pairs.same_cluster / pairs.all);
    return (pairs.same_both - expected) / ((pairs.same_cluster + pairs.same_class) / 2 - expected);
}

// A table of clusters against classes could be huge, so this takes one cluster's rows at a time.
static void measure_agreement(Scores *scores, const int32_t *classes_by_cluster,
                              const Clusters *clusters, size_t class_count)
{
    g_autofree size_t *in_all = g_new0(size_t, class_count);
    g_autofree size_t *in_cluster = g_new0(size_t, class_count);
    Pairs pairs = {0};
    size_t with_class = 0;
    size_t in_largest = 0;
    const int32_t *classes = classes_by_cluster;
    for (size_t cluster = 0; cluster < clusters->means.rows; cluster++) {
        size_t members = 0;
        size_t largest = 0;
        for (size_t i = 0; i < clusters->sizes[cluster]; i++) {
            if (classes[i] < 0)
                continue;
            pairs.all += (double)with_class++;
            pairs.same_cluster += (double)members++;
            pairs.same_class += (double)in_all[classes[i]]++;
            pairs.same_both += (double)in_cluster[classes[i]]++;
            largest = MAX(largest, in_cluster[classes[i]]);
        }
        in_largest += largest;
        for (size_t i = 0; i < clusters->sizes[cluster]; i++, classes++)
            if (*classes >= 0)
                in_cluster[*classes] = 0;
    }
    scores->purity = with_class > 0 ? (double)in_largest / (double)with_class : NAN;
    scores->adjusted_rand = with_class > 0 ? adjusted_rand(pairs) : NAN;
}

static int32_t *sort_by_cluster(const int32_t *classes, const Clusters *clusters, GError **error)
{
    int32_t *sorted = memory_new(int32_t, clusters->points.rows, error);
    g_autofree size_t *next = g_new0(size_t, clusters->means.rows);
    for (size_t cluster = 1; cluster < clusters->means.rows; cluster++)
        next[cluster] = next[cluster - 1] + clusters->sizes[cluster - 1];
    for (size_t row = 0; sorted && row < clusters->points.rows; row++)
        sorted[next[clusters->labels[row]]++] = classes[row];
    return sorted;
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
    *scores = (Scores){
        .silhouette = NAN,
        .calinski_harabasz = NAN,
        .davies_bouldin = NAN,
        .purity = NAN,
        .adjusted_rand = NAN,
    };
    Matrix points = observations.points;
    g_autofree size_t *sizes = g_new0(size_t, k);
    for (size_t row = 0; row < points.rows; row++)
        sizes[labels[row]]++;
    g_auto(Matrix) means = matrix_new(k, points.columns);
    cluster_means(points, labels, k, means.values);
    Clusters clusters = {points, labels, sizes, .means = means};
    measure_spread(scores, clusters, job);

    if (observations.classes && !job_cancelled(job)) {
        memory_autofree int32_t *classes = sort_by_cluster(observations.classes, &clusters, error);
        if (!classes)
            return false;
        measure_agreement(scores, classes, &clusters, observations.class_count);
    }
    if (silhouette_limit == 0)
        return job_continues(job, error);
    return silhouette_measure(points, &(Clustering){labels, k, scores}, 1,
                              silhouette_rows(silhouette_limit, points.columns), job, error);
}
