#include "method/scores/scores.h"

#include "method/method.h"
#include "method/scores/silhouette.h"
#include "method/scores/spread.h"
#include "util/stripes.h"

#include <math.h>

// The silhouette costs rows^2 x dimensions, so above this many dimensions it takes fewer rows.
enum { SILHOUETTE_DIMENSIONS = 16, SILHOUETTE_LEAST_ROWS = 500 };

typedef struct {
    size_t rows; // that are not noise
    const size_t *sizes;
    Matrix means;
    const double *distance_sums; // of each cluster's rows from its mean
} Clusters;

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
            double share = (double)clusters->sizes[b] / (double)clusters->rows;
            sums[SUM_BETWEEN] += (double)clusters->sizes[a] * share * square / 2;
            worst = fmax(worst, (radius(clusters, a) + radius(clusters, b)) / sqrt(square));
        }
        sums[SUM_WORST_OVERLAP] += worst;
    }
}

static void measure_spread(Scores *scores, const Space *space, const Clustering *clustering,
                           Job *job)
{
    size_t k = clustering->k;
    g_auto(Spread) spread = spread_measure(space, clustering, NULL, job);
    Clusters clusters = {
        .rows = space->points.rows - clustering->noise,
        .sizes = clustering->sizes,
        .means = spread.means,
        .distance_sums = spread.distance_sums,
    };
    double sums[PAIR_SUM_COUNT];
    stripes_sum(&(Stripes){k, matrix_size(spread.means), PAIR_SUM_COUNT, sum_pairs, &clusters},
                sums, job);

    size_t occupied = 0;
    double sse = 0;
    for (size_t cluster = 0; cluster < k; cluster++) {
        occupied += clustering->sizes[cluster] > 0;
        sse += spread.square_sums[cluster];
    }
    double ratio =
        (sums[SUM_BETWEEN] / (double)(occupied - 1)) / (sse / (double)(clusters.rows - occupied));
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

bool scores_measure(Scores *scores, const Space *space, const Clustering *const *clusterings,
                    size_t count, size_t silhouette_limit, Job *job, GError **error)
{
    g_autofree double *silhouettes = g_new(double, count);
    size_t rows = silhouette_rows(silhouette_limit, space->transformed.columns);
    if (!silhouette_measure(silhouettes, &rows, space, clusterings, count, job, error))
        return false;
    for (size_t i = 0; i < count && !job_cancelled(job); i++) {
        const Clustering *clustering = clusterings[i];
        Agreement agreement =
            agreement_measure(space_observations(space), clustering->labels, clustering->k);
        scores[i] = (Scores){
            .silhouette = silhouettes[i],
            .silhouette_rows = rows,
            .calinski_harabasz = NAN,
            .davies_bouldin = NAN,
            .purity = agreement.purity,
            .adjusted_rand = agreement.adjusted_rand,
        };
        if (clusters_can_be_scored(clustering->sizes, clustering->k))
            measure_spread(&scores[i], space, clustering, job);
    }
    return job_continues(job, error);
}
