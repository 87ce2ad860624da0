#include "cli/grouping.h"

#include "method/kmeans/contents.h"

#include <math.h>

enum { MOST_CLASS_COUNTS = 1 << 26 };

Grouping grouping_of_run(const Space *space, const Run *run)
{
    const RunResult *result = run_result(run);
    Matrix centres = matrix_new(result->centres.rows, result->centres.columns);
    matrix_copy(&centres, result->centres);
    return (Grouping){
        .space = space,
        .k = centres.rows,
        .labels = result->labels,
        .sizes = g_memdup2(result->sizes, centres.rows * sizeof(size_t)),
        .centres = centres,
        .settled = run_iteration(run, run_length(run) - 1)->shift == 0,
    };
}

Grouping grouping_of_labels(const Space *space, const uint32_t *labels, size_t k)
{
    Matrix points = space->points;
    Grouping grouping = {
        .space = space,
        .k = k,
        .labels = labels,
        .sizes = g_new0(size_t, k),
        .centres = matrix_new(k, points.columns),
        .settled = true,
    };
    cluster_means(points, labels, k, grouping.centres.values);
    for (size_t row = 0; row < points.rows; row++)
        grouping.sizes[labels[row]]++;
    return grouping;
}

void grouping_clear(Grouping *grouping)
{
    g_free(grouping->sizes);
    matrix_clear(&grouping->centres);
}

Matrix grouping_profiles(const Grouping *grouping)
{
    Matrix values = grouping->space->dataset->values;
    Matrix profiles = matrix_new(grouping->k, values.columns);
    cluster_means(values, grouping->labels, grouping->k, profiles.values);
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

Matrix grouping_file_centres(const Grouping *grouping)
{
    const Space *space = grouping->space;
    size_t features = space->dataset->values.columns;
    Matrix centres =
        space->reduced ? grouping_profiles(grouping) : matrix_new(grouping->k, features);
    for (size_t cluster = 0; cluster < grouping->k; cluster++) {
        double *values = matrix_row(centres, cluster);
        const double *point = matrix_row(grouping->centres, cluster);
        if (!space->reduced || grouping->sizes[cluster] == 0)
            space_point_to_file(space, point, values);
        else if (!grouping->settled)
            slide_to_point(space, values, point);
    }
    return centres;
}

uint32_t *grouping_class_counts(const Grouping *grouping)
{
    Observations observations = space_observations(grouping->space);
    size_t cells = grouping->k * observations.class_count;
    if (!observations.classes || cells > MOST_CLASS_COUNTS)
        return NULL;
    uint32_t *counts = g_new(uint32_t, cells);
    cluster_class_counts(observations, grouping->labels, grouping->k, counts);
    return counts;
}

double grouping_purity(const Grouping *grouping)
{
    g_autofree uint32_t *counts = grouping_class_counts(grouping);
    size_t classes = grouping->space->dataset->table->class_count;
    return counts ? purity_of_counts(counts, grouping->k, classes) : NAN;
}

void grouping_measure(const Grouping *grouping, double *sse, double *error)
{
    Matrix points = grouping->space->points;
    *sse = *error = 0;
    for (size_t row = 0; row < points.rows; row++) {
        const double *centre = matrix_row(grouping->centres, grouping->labels[row]);
        double squared = squared_distance(matrix_row(points, row), centre, points.columns);
        *sse += squared;
        *error += sqrt(squared);
    }
}
