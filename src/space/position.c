// One position, between the file's units, the points and the view.
#include "space/space.h"

#include "space/pca/pca.h"

// One feature's part in a position that is given by its principal components.
static double along_feature(const Preparation *preparation, const double view[VIEW_AXES],
                            size_t feature)
{
    double sum = 0;
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        sum += view[axis] * matrix_row(preparation->components, axis)[feature];
    return sum;
}

void preparation_to_point(const Preparation *preparation, const double *values, double *point)
{
    const Standardiser *standardiser = &preparation->standardiser;
    size_t features = preparation->features;
    if (preparation->reduced)
        projection_of_rows(standardiser, (Matrix){(double *)values, 1, features},
                           preparation->components, (Matrix){point, 1, preparation->reduced}, NULL);
    else if (preparation->scale == SCALE_NONE)
        memcpy(point, values, features * sizeof *point);
    else
        for (size_t i = 0; i < features; i++)
            point[i] = standard_from_value(standardiser, i, values[i]) * standardiser->unit;
}

void preparation_from_point(const Preparation *preparation, const double *point, double *values)
{
    const Standardiser *standardiser = &preparation->standardiser;
    for (size_t i = 0; i < preparation->features; i++) {
        double along = preparation->reduced ? along_feature(preparation, point, i) : point[i];
        values[i] = preparation_only_transforms(preparation)
                        ? along
                        : standard_to_value(standardiser, i, along / standardiser->unit);
    }
}

void space_point_from_file(const Space *space, const double *values, double *point)
{
    const Preparation *preparation = &space->preparation;
    g_autofree double *transformed = g_memdup2(values, preparation->features * sizeof *values);
    preparation_transform_centre(preparation, transformed);
    double components[MAP_COMPONENTS];
    preparation_to_point(preparation, transformed, space_is_map(space) ? components : point);
    if (space_is_map(space))
        memcpy(point, matrix_row(space->points, nearest_centre(components, space->components)),
               MAP_AXES * sizeof *point);
}

static void undo_logs(const Preparation *preparation, double *values)
{
    for (size_t feature = 0; feature < preparation->features; feature++)
        values[feature] = log_scale_undo(preparation->logs[feature], values[feature]);
}

void space_point_to_file(const Space *space, const double *point, double *values)
{
    if (space_is_map(space))
        memcpy(values, matrix_row(space->transformed, nearest_centre(point, space->points)),
               space->transformed.columns * sizeof *values);
    else
        preparation_from_point(&space->preparation, point, values);
    undo_logs(&space->preparation, values);
}

void space_mean_to_file(const Space *space, const double *point, double *values)
{
    const Preparation *preparation = &space->preparation;
    if (point && !space_is_map(space)) {
        g_auto(Matrix) in_plane = matrix_new(2, preparation->features);
        g_autofree double *of_mean = g_new(double, preparation_dimensions(preparation));
        preparation_to_point(preparation, values, of_mean);
        preparation_from_point(preparation, of_mean, matrix_row(in_plane, 0));
        preparation_from_point(preparation, point, matrix_row(in_plane, 1));
        for (size_t i = 0; i < preparation->features; i++)
            values[i] += matrix_row(in_plane, 1)[i] - matrix_row(in_plane, 0)[i];
    }
    undo_logs(preparation, values);
}

static void add_components(const Preparation *preparation, const double *point,
                           double sums[restrict VIEW_AXES])
{
    bool centred = !preparation_only_transforms(preparation);
    const double *means = preparation->standardiser.means;
    for (size_t feature = 0; feature < preparation->features; feature++) {
        double offset = centred ? point[feature] : point[feature] - means[feature];
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            sums[axis] += offset * matrix_row(preparation->components, axis)[feature];
    }
}

void space_point_to_view(const Space *space, const double *point, double view[VIEW_AXES])
{
    double seen[VIEW_AXES] = {0};
    if (space->reduced)
        memcpy(seen, point, space->axes * sizeof *seen);
    else if (space->loadings)
        add_components(&space->preparation, point, seen);
    else
        preparation_from_point(&space->preparation, point, seen);
    memcpy(view, seen, sizeof seen);
}

void space_move_point(const Space *space, double *point, const double view[VIEW_AXES])
{
    const Preparation *preparation = &space->preparation;
    if (space->reduced) {
        memcpy(point, view, space->axes * sizeof *point);
    } else if (space->loadings) {
        double step[VIEW_AXES];
        space_point_to_view(space, point, step);
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            step[axis] = view[axis] - step[axis];
        for (size_t feature = 0; feature < preparation->features; feature++)
            point[feature] += along_feature(preparation, step, feature);
    } else {
        preparation_to_point(preparation, view, point);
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
