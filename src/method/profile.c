#include "method/profile.h"

#include <stdlib.h>

Matrix profile_means(const Space *space, const Clustering *clustering)
{
    return cluster_means(space->dataset->values, clustering->labels, clustering->k);
}

// PCA's components leave the rest of a row open. This keeps the rest as it is in `values`.
static void slide_to_point(const Space *space, double *values, const double *point)
{
    size_t features = space->dataset->values.columns;
    g_autofree double *from = g_new(double, features);
    g_autofree double *to = g_new(double, features);
    double present[VIEW_AXES];
    space_point_from_file(space, values, present);
    space_point_to_file(space, present, from);
    space_point_to_file(space, point, to);
    for (size_t i = 0; i < features; i++)
        values[i] += to[i] - from[i];
}

Matrix profile_centres(const Space *space, const Clustering *clustering)
{
    size_t features = space->dataset->values.columns;
    Matrix centres =
        space->reduced ? profile_means(space, clustering) : matrix_new(clustering->k, features);
    for (size_t cluster = 0; cluster < clustering->k; cluster++) {
        double *values = matrix_row(centres, cluster);
        const double *point = matrix_row(clustering->centres, cluster);
        if (!space->reduced || clustering->sizes[cluster] == 0)
            space_point_to_file(space, point, values);
        else if (!clustering->centres_are_means)
            slide_to_point(space, values, point);
    }
    return centres;
}

typedef struct {
    size_t column;
    double separation; // the clusters' share of its variance, times the rows
} Feature;

static int by_falling_separation(const void *a, const void *b)
{
    const Feature *first = a;
    const Feature *second = b;
    if (first->separation != second->separation)
        return first->separation < second->separation ? 1 : -1;
    return first->column < second->column ? -1 : 1;
}

size_t *profile_rank_features(const Space *space, const Clustering *clustering, Matrix means)
{
    g_autofree Feature *features = g_new(Feature, means.columns);
    for (size_t i = 0; i < means.columns; i++) {
        features[i] = (Feature){.column = i};
        for (size_t cluster = 0; cluster < means.rows; cluster++) {
            double z = (matrix_row(means, cluster)[i] - space->means[i]) / space->deviations[i];
            if (isfinite(z))
                features[i].separation += (double)clustering->sizes[cluster] * z * z;
        }
    }
    qsort(features, means.columns, sizeof *features, by_falling_separation);
    size_t *order = g_new(size_t, means.columns);
    for (size_t i = 0; i < means.columns; i++)
        order[i] = features[i].column;
    return order;
}
