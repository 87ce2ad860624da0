#include "method/scores/scores.h"

#include "method/method.h"

// The silhouette costs rows^2 x dimensions, so above this many dimensions it takes fewer rows.
enum { SILHOUETTE_DIMENSIONS = 16, SILHOUETTE_LEAST_ROWS = 500 };

// The sum of squares between the clusters, which hold so many rows.
static double between_squares(Matrix means, const size_t *sizes, size_t rows)
{
    g_auto(Matrix) middle = matrix_new(1, means.columns);
    for (size_t cluster = 0; cluster < means.rows; cluster++)
        for (size_t i = 0; sizes[cluster] > 0 && i < means.columns; i++)
            middle.values[i] +=
                (double)sizes[cluster] / (double)rows * matrix_row(means, cluster)[i];
    double sum = 0;
    for (size_t cluster = 0; cluster < means.rows; cluster++)
        if (sizes[cluster] > 0)
            sum += (double)sizes[cluster] *
                   squared_distance(matrix_row(means, cluster), middle.values, means.columns);
    return sum;
}

static void measure_spread(Scores *scores, const Space *space, const Clustering *clustering,
                           Job *job)
{
    g_auto(Spread) spread = spread_measure(space, clustering, NULL, job);
    size_t rows = space->points.rows - clustering->noise;
    size_t occupied = 0;
    double sse = 0;
    for (size_t cluster = 0; cluster < clustering->k; cluster++) {
        occupied += clustering->sizes[cluster] > 0;
        sse += spread.square_sums[cluster];
    }
    double between = between_squares(spread.means, clustering->sizes, rows);
    double ratio = (between / (double)(occupied - 1)) / (sse / (double)(rows - occupied));
    scores->calinski_harabasz = isfinite(ratio) ? ratio : NAN;
    scores->davies_bouldin =
        davies_bouldin(spread.means, clustering->sizes, spread.distance_sums, job);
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
    size_t rows = silhouette_rows(silhouette_limit, space->transformed.columns);
    if (!silhouette_measure(scores, rows, space, clusterings, count, job, error))
        return false;
    for (size_t i = 0; i < count && !job_cancelled(job); i++) {
        const Clustering *clustering = clusterings[i];
        Agreement agreement =
            agreement_measure(space_observations(space), clustering->labels, clustering->k);
        scores[i].purity = agreement.purity;
        scores[i].adjusted_rand = agreement.adjusted_rand;
        scores[i].calinski_harabasz = scores[i].davies_bouldin = NAN;
        if (clusters_can_be_scored(clustering->sizes, clustering->k))
            measure_spread(&scores[i], space, clustering, job);
    }
    return job_continues(job, error);
}
