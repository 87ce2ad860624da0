#include "method/kmeans/search/search.h"

// The cluster in which the point would add least to the sse.
static uint32_t best_home(const double *point, uint32_t home, Matrix centres, const double *sizes)
{
    if (sizes[home] == 1)
        return home;
    double least = squared_distance(point, matrix_row(centres, home), centres.columns) *
                   (sizes[home] / (sizes[home] - 1));
    uint32_t best = home;
    for (uint32_t cluster = 0; cluster < centres.rows; cluster++) {
        double cost = squared_distance(point, matrix_row(centres, cluster), centres.columns) *
                      (sizes[cluster] / (sizes[cluster] + 1));
        if (sse_is_lower(cost, least) && cluster != home) {
            least = cost;
            best = cluster;
        }
    }
    return best;
}

// `sign` is 1 for a point that joins, and -1 for one that leaves.
static void shift_mean(Matrix centres, double *sizes, size_t cluster, const double *point,
                       double sign)
{
    double *mean = matrix_row(centres, cluster);
    sizes[cluster] += sign;
    for (size_t i = 0; i < centres.columns; i++)
        mean[i] += sign * (point[i] - mean[i]) / sizes[cluster];
}

static bool move_rows(Matrix points, uint32_t *labels, Matrix centres, double *sizes,
                      const Job *job)
{
    bool moved = false;
    for (size_t row = 0; row < points.rows && !job_cancelled(job); row++) {
        const double *point = matrix_row(points, row);
        uint32_t home = best_home(point, labels[row], centres, sizes);
        if (home == labels[row])
            continue;
        shift_mean(centres, sizes, labels[row], point, -1);
        shift_mean(centres, sizes, home, point, 1);
        labels[row] = home;
        moved = true;
    }
    return moved;
}

size_t hartigan_refine(const Partition *partition, Matrix centres, size_t most_passes,
                       const Job *job)
{
    Matrix points = partition->points;
    g_autofree uint32_t *labels = g_memdup2(partition->labels, points.rows * sizeof(uint32_t));
    g_autofree double *sizes = g_new(double, centres.rows);
    for (size_t cluster = 0; cluster < centres.rows; cluster++)
        sizes[cluster] = (double)cluster_sums_size(&partition->sums, cluster);
    size_t passes = 1;
    while (move_rows(points, labels, centres, sizes, job) && passes < most_passes)
        passes++;
    return passes;
}
