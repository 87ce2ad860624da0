#include "scene/mixture/bell.h"

#include "space/jacobi.h"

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
        if (mixture->kind == COVARIANCE_FULL)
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

static double bell_product(const Bell *bell, const double *a, const double *b)
{
    double sum = 0;
    for (size_t i = 0; i < VIEW_AXES; i++)
        for (size_t j = 0; j < VIEW_AXES; j++)
            sum += a[i] * bell->covariance[i][j] * b[j];
    return sum;
}

// The ellipse whose squared radii and axes are the eigenvalues and eigenvectors of `shape`.
static Ellipse ellipse_of_shape(Point centre, double shape[2][2])
{
    double squares[2];
    double axes[2][2];
    jacobi_solve((Matrix){(double *)shape, 2, 2}, squares, (Matrix){(double *)axes, 2, 2});
    return (Ellipse){.centre = centre,
                     .major = (float)sqrt(fmax(squares[0], 0)),
                     .minor = (float)sqrt(fmax(squares[1], 0)),
                     .angle = (float)atan2(axes[0][1], axes[0][0])};
}

// A projection takes the planes that touch an ellipsoid to the lines that touch its outline
// (Hartley and Zisserman, Multiple View Geometry, result 8.9). With pixels counted from the mean's,
// that leaves the covariance of the projection's three rows, less the divisor's square in one
// corner.
bool bell_outline(const Bell *bell, const Projection *projection, double deviations,
                  Ellipse *ellipse)
{
    Point mean = project(projection, bell->mean.at);
    double rows[2][VIEW_AXES];
    double divisor[VIEW_AXES];
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        divisor[axis] = deviations * projection->divisor[axis];
        rows[0][axis] = deviations * projection->across[axis] - mean.x * divisor[axis];
        rows[1][axis] = deviations * projection->down[axis] - mean.y * divisor[axis];
    }
    double distance = projection_row(projection->divisor, bell->mean.at);
    double scale = distance * distance - bell_product(bell, divisor, divisor);
    if (distance <= 0 || scale <= 0)
        return false;

    double shift[2];
    double shape[2][2];
    for (size_t i = 0; i < 2; i++)
        shift[i] = -bell_product(bell, rows[i], divisor) / scale;
    for (size_t i = 0; i < 2; i++)
        for (size_t j = 0; j <= i; j++)
            shape[i][j] = shape[j][i] =
                bell_product(bell, rows[i], rows[j]) / scale + shift[i] * shift[j];
    *ellipse = ellipse_of_shape((Point){mean.x + (float)shift[0], mean.y + (float)shift[1]}, shape);
    return true;
}

double bell_height(const Bell *bell, double place)
{
    double variance = bell->covariance[0][0];
    double offset = place - bell->mean.at[0];
    return bell->weight * exp(-offset * offset / (2 * variance)) / sqrt(2 * G_PI * variance);
}
