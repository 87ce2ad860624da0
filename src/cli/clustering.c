#include "cli/clustering.h"

#include "kmeans/scores.h"

#include <math.h>

enum { MOST_CLASS_COUNTS = 1 << 26 };

Clustering clustering_of_run(const Space *space, const Run *run)
{
    const RunResult *result = run_result(run);
    Matrix centres = result->centres;
    centres.values = g_memdup2(centres.values, centres.rows * centres.columns * sizeof(double));
    return (Clustering){
        .space = space,
        .k = centres.rows,
        .labels = result->labels,
        .sizes = g_memdup2(result->sizes, centres.rows * sizeof(size_t)),
        .centres = centres,
        .settled = run_iteration(run, run_length(run) - 1)->shift == 0,
    };
}

Clustering clustering_of_labels(const Space *space, const uint32_t *labels, size_t k)
{
    Matrix points = space->points;
    Clustering clustering = {
        .space = space,
        .k = k,
        .labels = labels,
        .sizes = g_new0(size_t, k),
        .centres = {g_new(double, k *points.columns), k, points.columns},
        .settled = true,
    };
    cluster_means(points, labels, k, clustering.centres.values);
    for (size_t row = 0; row < points.rows; row++)
        clustering.sizes[labels[row]]++;
    return clustering;
}

void clustering_clear(Clustering *clustering)
{
    g_free(clustering->sizes);
    g_free(clustering->centres.values);
}

double *clustering_profiles(const Clustering *clustering)
{
    Matrix values = clustering->space->dataset->values;
    double *profiles = g_new(double, clustering->k *values.columns);
    cluster_means(values, clustering->labels, clustering->k, profiles);
    return profiles;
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

double *clustering_file_centres(const Clustering *clustering)
{
    const Space *space = clustering->space;
    double *centres = clustering_profiles(clustering);
    for (size_t cluster = 0; cluster < clustering->k; cluster++) {
        double *values = centres + cluster * space->dataset->values.columns;
        const double *point = matrix_row(clustering->centres, cluster);
        if (!space->reduced || clustering->sizes[cluster] == 0)
            space_point_to_file(space, point, values);
        else if (!clustering->settled)
            slide_to_point(space, values, point);
    }
    return centres;
}

uint32_t *clustering_class_counts(const Clustering *clustering)
{
    Observations observations = space_observations(clustering->space);
    size_t cells = clustering->k * observations.class_count;
    if (!observations.classes || cells > MOST_CLASS_COUNTS)
        return NULL;
    uint32_t *counts = g_new(uint32_t, cells);
    cluster_class_counts(observations, clustering->labels, clustering->k, counts);
    return counts;
}

double clustering_purity(const Clustering *clustering)
{
    g_autofree uint32_t *counts = clustering_class_counts(clustering);
    size_t classes = clustering->space->dataset->table->class_count;
    return counts ? purity_of_counts(counts, clustering->k, classes) : NAN;
}

void clustering_measure(const Clustering *clustering, double *sse, double *error)
{
    Matrix points = clustering->space->points;
    *sse = *error = 0;
    for (size_t row = 0; row < points.rows; row++) {
        const double *centre = matrix_row(clustering->centres, clustering->labels[row]);
        double squared = squared_distance(matrix_row(points, row), centre, points.columns);
        *sse += squared;
        *error += sqrt(squared);
    }
}
