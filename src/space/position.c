// One position, between the file's units, the points and the view.
#include "space/space.h"

#include "space/pca/pca.h"

#include <string.h>

static double coordinate_from_transformed(const Preparation *preparation, size_t feature,
                                          double value)
{
    return preparation_only_transforms(preparation)
               ? value
               : standard_from_value(&preparation->standardiser, feature, value);
}

static double coordinate_to_transformed(const Preparation *preparation, size_t feature,
                                        double coordinate)
{
    return preparation_only_transforms(preparation)
               ? coordinate
               : standard_to_value(&preparation->standardiser, feature, coordinate);
}

// One feature's part in a position that is given by its principal components.
static double along_feature(const Preparation *preparation, const double view[VIEW_AXES],
                            size_t feature)
{
    double sum = 0;
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        sum += view[axis] * matrix_row(preparation->components, axis)[feature];
    return sum;
}

static void point_from_transformed(const Preparation *preparation, const double *values,
                                   double *point)
{
    if (preparation->reduced) {
        projection_of_rows(&preparation->standardiser,
                           (Matrix){(double *)values, 1, preparation->features},
                           preparation->components, (Matrix){point, 1, preparation->reduced}, NULL);
        return;
    }
    for (size_t feature = 0; feature < preparation->features; feature++)
        point[feature] = coordinate_from_transformed(preparation, feature, values[feature]);
}

static double transformed_value(const Preparation *preparation, const double *point, size_t feature)
{
    double coordinate = preparation->reduced ? along_feature(preparation, point, feature) /
                                                   preparation->standardiser.unit
                                             : point[feature];
    return coordinate_to_transformed(preparation, feature, coordinate);
}

static size_t nearest_row(Matrix rows, const double *point)
{
    size_t nearest = 0;
    double least = INFINITY;
    for (size_t row = 0; row < rows.rows; row++) {
        double square = squared_distance(matrix_row(rows, row), point, rows.columns);
        if (square < least) {
            least = square;
            nearest = row;
        }
    }
    return nearest;
}

void space_point_from_file(const Space *space, const double *values, double *point)
{
    const Preparation *preparation = &space->preparation;
    g_autofree double *transformed = g_memdup2(values, preparation->features * sizeof *values);
    preparation_transform_centre(preparation, transformed);
    double components[MAP_COMPONENTS];
    point_from_transformed(preparation, transformed, space_is_map(space) ? components : point);
    if (space_is_map(space))
        memcpy(point, matrix_row(space->points, nearest_row(space->components, components)),
               MAP_AXES * sizeof *point);
}

void space_point_to_file(const Space *space, const double *point, double *values)
{
    const Preparation *preparation = &space->preparation;
    const double *row = space_is_map(space)
                            ? matrix_row(space->transformed, nearest_row(space->points, point))
                            : NULL;
    for (size_t feature = 0; feature < preparation->features; feature++)
        values[feature] =
            log_scale_undo(preparation->logs[feature],
                           row ? row[feature] : transformed_value(preparation, point, feature));
}

void space_mean_to_file(const Space *space, const double *point, double *values)
{
    const Preparation *preparation = &space->preparation;
    g_autofree double *present = g_new(double, preparation_dimensions(preparation));
    point_from_transformed(preparation, values, present);
    for (size_t feature = 0; feature < preparation->features; feature++) {
        if (point && !space_is_map(space))
            values[feature] += transformed_value(preparation, point, feature) -
                               transformed_value(preparation, present, feature);
        values[feature] = log_scale_undo(preparation->logs[feature], values[feature]);
    }
}

static void project_full_point(const Preparation *preparation, const double *point,
                               double view[VIEW_AXES])
{
    bool centred = !preparation_only_transforms(preparation);
    const double *means = preparation->standardiser.means;
    double sums[VIEW_AXES] = {0};
    for (size_t feature = 0; feature < preparation->features; feature++) {
        double offset = centred ? point[feature] : point[feature] - means[feature];
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            sums[axis] += offset * matrix_row(preparation->components, axis)[feature];
    }
    memcpy(view, sums, sizeof sums);
}

void space_point_to_view(const Space *space, const double *point, double view[VIEW_AXES])
{
    const Preparation *preparation = &space->preparation;
    if (space->reduced)
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            view[axis] = axis < space->axes ? point[axis] : 0;
    else if (space->loadings)
        project_full_point(preparation, point, view);
    else
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            view[axis] =
                axis < space->axes ? coordinate_to_transformed(preparation, axis, point[axis]) : 0;
}

void space_move_point(const Space *space, double *point, const double view[VIEW_AXES])
{
    const Preparation *preparation = &space->preparation;
    if (space->reduced) {
        memcpy(point, view, space->axes * sizeof *point);
    } else if (space->loadings) {
        double step[VIEW_AXES];
        project_full_point(preparation, point, step);
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            step[axis] = view[axis] - step[axis];
        for (size_t feature = 0; feature < preparation->features; feature++)
            point[feature] += along_feature(preparation, step, feature);
    } else {
        point_from_transformed(preparation, view, point);
    }
}

double space_axis_unit(const Space *space, size_t axis)
{
    if (!space_shows_features(space) || space->options.scale == SCALE_NONE)
        return 1;
    return space->preparation.standardiser.deviations[axis];
}

// Rows of unit length have no units, so their ticks are plain.
LogScale space_axis_scale(const Space *space, size_t axis)
{
    bool is_feature = space_shows_features(space) && axis < space->axes;
    return is_feature && space->options.distance == DISTANCE_EUCLIDEAN
               ? space->preparation.logs[axis]
               : (LogScale){0};
}
