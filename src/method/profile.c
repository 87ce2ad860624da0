#include "method/profile.h"

#include "util/keyed.h"

static const double LEAST_CONTRAST = 0.25;

Matrix profile_table_means(const Dataset *dataset, const Clustering *clustering)
{
    Matrix values = dataset->table->values;
    size_t k = clustering->k;
    Matrix sums = matrix_new(k + PROFILE_MORE_LINES, values.columns);
    g_auto(Matrix) counts = matrix_new(sums.rows, sums.columns);
    for (size_t row = 0, next = 0; row < values.rows; row++) {
        bool clustered = next < dataset->values.rows && dataset_table_row(dataset, next) == row;
        size_t label = clustered ? clustering->labels[next++] : k;
        // Noise goes straight to the line of all, which the clusters join below.
        size_t line =
            label < k ? label : k + (clustered ? PROFILE_ALL_CLUSTERED : PROFILE_LEFT_OUT);
        for (size_t i = 0; i < values.columns; i++) {
            double value = matrix_row(values, row)[i];
            matrix_row(sums, line)[i] += isnan(value) ? 0 : value;
            matrix_row(counts, line)[i] += !isnan(value) || (clustered && dataset->gaps_are_zeros);
        }
    }
    for (size_t i = 0; i < k * sums.columns; i++) {
        matrix_row(sums, k + PROFILE_ALL_CLUSTERED)[i % sums.columns] += sums.values[i];
        matrix_row(counts, k + PROFILE_ALL_CLUSTERED)[i % sums.columns] += counts.values[i];
    }
    for (size_t i = 0; i < matrix_size(sums); i++)
        sums.values[i] /= counts.values[i];
    return sums;
}

Matrix profile_of_features(const Dataset *dataset, Matrix table_means, size_t lines)
{
    Matrix means = matrix_new(lines, dataset->values.columns);
    for (size_t line = 0; line < lines; line++)
        for (size_t i = 0; i < means.columns; i++)
            matrix_row(means, line)[i] = matrix_row(table_means, line)[dataset->features[i]];
    return means;
}

Matrix profile_means(const Space *space, const Clustering *clustering)
{
    const Dataset *dataset = space->dataset;
    if (dataset->filled_cells == 0)
        return cluster_means(dataset->values, clustering->labels, clustering->k);
    g_auto(Matrix) measured = profile_table_means(dataset, clustering);
    return profile_of_features(dataset, measured, clustering->k);
}

Matrix profile_centres(const Space *space, const Clustering *clustering)
{
    Matrix centres = space->reduced
                         ? cluster_means(space->transformed, clustering->labels, clustering->k)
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

// By the share of a feature's variance that lies between the clusters, as the clustering sees them:
// means of logs, and of rows of unit length.
size_t *profile_rank_features(const Space *space, const Clustering *clustering, Matrix means)
{
    bool transforms = preparation_transforms(&space->preparation);
    g_auto(Matrix) transformed =
        transforms ? cluster_means(space->transformed, clustering->labels, clustering->k)
                   : (Matrix){0};
    const Standardiser *overall = &space->preparation.standardiser;
    g_autofree Keyed *features = g_new(Keyed, means.columns);
    for (uint32_t i = 0; i < means.columns; i++) {
        features[i] = (Keyed){.index = i};
        for (size_t cluster = 0; cluster < means.rows; cluster++) {
            double mean = matrix_row(transforms ? transformed : means, cluster)[i];
            double contrast = (mean - overall->means[i]) / overall->deviations[i];
            if (isfinite(contrast))
                features[i].value -= (double)clustering->sizes[cluster] * contrast * contrast;
        }
    }
    keyed_rank(features, means.columns);
    size_t *order = g_new(size_t, means.columns);
    for (size_t i = 0; i < means.columns; i++)
        order[i] = features[i].index;
    return order;
}

Traits *profile_markers(Matrix contrasts)
{
    Traits *markers = g_new0(Traits, contrasts.rows);
    g_autofree size_t *owners = g_new0(size_t, contrasts.columns);
    g_autofree Keyed *leads = g_new(Keyed, contrasts.columns);
    for (uint32_t i = 0; i < contrasts.columns; i++) {
        double highest = -INFINITY, second = -INFINITY;
        for (size_t cluster = 0; cluster < contrasts.rows; cluster++) {
            double contrast = matrix_row(contrasts, cluster)[i];
            owners[i] = contrast > highest ? cluster : owners[i];
            second = fmax(second, fmin(contrast, highest));
            highest = fmax(highest, contrast);
        }
        leads[i] = (Keyed){.value = contrasts.rows > 1 ? second - highest : 0, .index = i};
    }
    keyed_rank(leads, contrasts.columns);
    for (size_t i = 0; i < contrasts.columns && -leads[i].value >= LEAST_CONTRAST; i++) {
        Traits *own = &markers[owners[leads[i].index]];
        if (own->count < MOST_MARKERS)
            own->features[own->count++] = leads[i].index;
    }
    return markers;
}

Traits profile_traits(Matrix contrasts, size_t cluster)
{
    g_autofree Keyed *ranked = g_new(Keyed, contrasts.columns);
    for (uint32_t i = 0; i < contrasts.columns; i++)
        ranked[i] = (Keyed){.value = -fabs(matrix_row(contrasts, cluster)[i]), .index = i};
    keyed_rank(ranked, contrasts.columns);
    Traits traits = {0};
    for (size_t i = 0;
         i < MIN(MOST_TRAITS, contrasts.columns) && -ranked[i].value >= LEAST_CONTRAST; i++)
        traits.features[traits.count++] = ranked[i].index;
    return traits;
}
