#include "method/profile.h"

#include "util/keyed.h"

static const double LEAST_CONTRAST = 0.25;

Matrix profile_means(const Space *space, const Clustering *clustering)
{
    return cluster_means(space->dataset->values, clustering->labels, clustering->k);
}

static Matrix transformed_means(const Space *space, const Clustering *clustering)
{
    return cluster_means(space->transformed, clustering->labels, clustering->k);
}

Matrix profile_centres(const Space *space, const Clustering *clustering)
{
    Matrix centres = space->reduced ? transformed_means(space, clustering)
                                    : matrix_new(clustering->k, space->points.columns);
    for (size_t cluster = 0; cluster < clustering->k; cluster++) {
        double *values = matrix_row(centres, cluster);
        const double *point = matrix_row(clustering->centres, cluster);
        if (!space->reduced || clustering->sizes[cluster] == 0)
            space_point_to_file(space, point, values);
        else
            space_mean_to_file(space, clustering->centres_are_means ? NULL : point, values);
    }
    return centres;
}

static double contrast_of(const Space *space, size_t feature, double mean)
{
    LogScale scale = space->preparation.logs[feature];
    if (!log_scale_used(scale) || space->options.distance != DISTANCE_EUCLIDEAN)
        return (mean - space->means[feature]) / space->deviations[feature];
    return (log_scale_apply(scale, mean) - log_scale_apply(scale, space->means[feature])) /
           space->preparation.standardiser.deviations[feature];
}

Matrix profile_contrasts(const Space *space, Matrix means)
{
    Matrix contrasts = matrix_new(means.rows, means.columns);
    for (size_t i = 0; i < matrix_size(contrasts); i++) {
        double contrast = contrast_of(space, i % means.columns, means.values[i]);
        contrasts.values[i] = isfinite(contrast) ? contrast : 0;
    }
    return contrasts;
}

// As the clustering sees them: means of logs, and of rows of unit length.
static Matrix clustered_contrasts(const Space *space, const Clustering *clustering, Matrix means)
{
    bool transforms = preparation_transforms(&space->preparation);
    Matrix contrasts =
        transforms ? transformed_means(space, clustering) : matrix_new(means.rows, means.columns);
    const double *values = transforms ? contrasts.values : means.values;
    const Standardiser *overall = &space->preparation.standardiser;
    for (size_t i = 0; i < matrix_size(contrasts); i++) {
        size_t feature = i % contrasts.columns;
        double contrast = (values[i] - overall->means[feature]) / overall->deviations[feature];
        contrasts.values[i] = isfinite(contrast) ? contrast : 0;
    }
    return contrasts;
}

// By the share of a feature's variance that lies between the clusters.
size_t *profile_rank_features(const Space *space, const Clustering *clustering, Matrix means)
{
    g_auto(Matrix) contrasts = clustered_contrasts(space, clustering, means);
    g_autofree Keyed *features = g_new(Keyed, means.columns);
    for (uint32_t i = 0; i < means.columns; i++) {
        features[i] = (Keyed){.index = i};
        for (size_t cluster = 0; cluster < means.rows; cluster++) {
            double contrast = matrix_row(contrasts, cluster)[i];
            features[i].value -= (double)clustering->sizes[cluster] * contrast * contrast;
        }
    }
    keyed_rank(features, means.columns);
    size_t *order = g_new(size_t, means.columns);
    for (size_t i = 0; i < means.columns; i++)
        order[i] = features[i].index;
    return order;
}

size_t profile_traits(Matrix contrasts, size_t cluster, size_t *features, size_t most)
{
    g_autofree Keyed *ranked = g_new(Keyed, contrasts.columns);
    for (uint32_t i = 0; i < contrasts.columns; i++)
        ranked[i] = (Keyed){.value = -fabs(matrix_row(contrasts, cluster)[i]), .index = i};
    keyed_rank(ranked, contrasts.columns);
    size_t count = 0;
    for (; count < MIN(most, contrasts.columns) && -ranked[count].value >= LEAST_CONTRAST; count++)
        features[count] = ranked[count].index;
    return count;
}
