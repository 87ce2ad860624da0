#include "method/scores/scores.h"

#include "util/stripes.h"

typedef struct {
    const Space *space;
    const uint32_t *labels;
    Matrix means;
    double *distances;
} Distances;

static Matrix spread_means(const Space *space, const Clustering *clustering)
{
    if (!space->reduced)
        return cluster_means(space->points, clustering->labels, clustering->k);
    Matrix means = cluster_means(space->transformed, clustering->labels, clustering->k);
    if (space->options.scale == SCALE_Z)
        for (size_t i = 0; i < matrix_size(means); i++)
            means.values[i] = standard_from_value(&space->preparation.standardiser,
                                                  i % means.columns, means.values[i]);
    return means;
}

static void sum_distances(const void *context, size_t begin, size_t end, double *sums)
{
    const Distances *work = context;
    Matrix means = work->means;
    g_autofree double *buffer = g_new(double, means.columns);
    for (size_t row = begin; row < end; row++) {
        uint32_t label = work->labels[row];
        double distance = NAN;
        if (label < means.rows) {
            double square = squared_distance(space_full_point(work->space, row, buffer),
                                             matrix_row(means, label), means.columns);
            distance = sqrt(square);
            sums[label] += distance;
            sums[means.rows + label] += square;
        }
        if (work->distances)
            work->distances[row] = distance;
    }
}

Spread spread_measure(const Space *space, const Clustering *clustering, double *distances, Job *job)
{
    size_t k = clustering->k;
    Distances work = {.space = space, .labels = clustering->labels};
    work.means = spread_means(space, clustering);
    work.distances = distances;
    double *sums = g_new0(double, 2 * k + 1);
    Stripes stripes = {.rows = space->points.rows,
                       .row_cost = work.means.columns,
                       .sum_count = 2 * k,
                       .work = sum_distances,
                       .context = &work};
    stripes_sum(&stripes, sums, job);
    return (Spread){.means = work.means, .distance_sums = sums, .square_sums = sums + k};
}

void spread_clear(Spread *spread)
{
    matrix_clear(&spread->means);
    g_free(spread->distance_sums);
}
