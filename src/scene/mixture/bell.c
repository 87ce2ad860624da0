#include "scene/mixture/bells.h"

#include "scene/plot/marks.h"

// How far a step along each coordinate of the points goes along each axis of the box.
static Matrix box_axes(const Plot *plot)
{
    const Space *space = plot->space;
    Matrix axes = matrix_new(VIEW_AXES, space->points.columns);
    for (size_t axis = 0; axis < plot->axes; axis++) {
        double *row = matrix_row(axes, axis);
        double unit =
            2 * space_axis_unit(space, axis) / (plot->ranges[axis].high - plot->ranges[axis].low);
        if (space->loadings && !space->reduced)
            for (size_t i = 0; i < axes.columns; i++)
                row[i] = unit * space->loadings[axis * axes.columns + i];
        else
            row[axis] = unit;
    }
    return axes;
}

// a' C b, for the component's covariance C.
static double covariance_along(const Mixture *mixture, size_t cluster, const double *a,
                               const double *b)
{
    const double *covariance = matrix_row(mixture->covariances, cluster);
    size_t dimensions = mixture->means.columns;
    double sum = 0;
    for (size_t i = 0; i < dimensions; i++) {
        if (covariance_is_matrix(mixture->kind))
            for (size_t j = 0; j < dimensions; j++)
                sum += a[i] * covariance[i * dimensions + j] * b[j];
        else
            sum += a[i] * covariance[mixture->kind == COVARIANCE_DIAGONAL ? i : 0] * b[i];
    }
    return sum;
}

Bell bell_of(const Plot *plot, const Mixture *mixture, size_t cluster)
{
    g_auto(Matrix) axes = box_axes(plot);
    Bell bell = {.mean = plot_point_place(plot, matrix_row(mixture->means, cluster)),
                 .weight = mixture->weights[cluster]};
    for (size_t i = 0; i < VIEW_AXES; i++)
        for (size_t j = 0; j <= i; j++)
            bell.covariance[i][j] = bell.covariance[j][i] =
                covariance_along(mixture, cluster, matrix_row(axes, i), matrix_row(axes, j));
    return bell;
}

Bell bell_mix(const Bell *from, const Bell *to, double amount)
{
    Bell bell = {.weight = (1 - amount) * from->weight + amount * to->weight};
    for (size_t i = 0; i < VIEW_AXES; i++)
        for (size_t j = 0; j < VIEW_AXES; j++)
            bell.covariance[i][j] =
                (1 - amount) * from->covariance[i][j] + amount * to->covariance[i][j];
    return bell;
}

bool bell_outline(const Bell *bell, const Projection *projection, double deviations,
                  Ellipse *ellipse)
{
    Ellipsoid ellipsoid = {.centre = bell->mean};
    for (size_t i = 0; i < VIEW_AXES; i++)
        for (size_t j = 0; j < VIEW_AXES; j++)
            ellipsoid.shape[i][j] = deviations * deviations * bell->covariance[i][j];
    return ellipsoid_outline(&ellipsoid, projection, ellipse);
}

double bell_height(const Bell *bell, double place)
{
    double variance = bell->covariance[0][0];
    double offset = place - bell->mean.at[0];
    return bell->weight * exp(-offset * offset / (2 * variance)) / sqrt(2 * G_PI * variance);
}
