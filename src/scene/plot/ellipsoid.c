#include "scene/plot/marks.h"

#include "space/pca/eigen.h"

static double shape_product(const Ellipsoid *ellipsoid, const double *a, const double *b)
{
    double sum = 0;
    for (size_t i = 0; i < VIEW_AXES; i++)
        for (size_t j = 0; j < VIEW_AXES; j++)
            sum += a[i] * ellipsoid->shape[i][j] * b[j];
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
// (Hartley and Zisserman, Multiple View Geometry, result 8.9). With pixels counted from the
// centre's, that leaves the shape along the projection's three rows, less the divisor's square in
// one corner.
bool ellipsoid_outline(Ellipsoid ellipsoid, double size, const Viewport *viewport, Ellipse *ellipse)
{
    const Projection *projection = &viewport->projection;
    Point centre = project(projection, ellipsoid.centre.at);
    double rows[2][VIEW_AXES];
    double divisor[VIEW_AXES];
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        divisor[axis] = projection->divisor[axis];
        rows[0][axis] = projection->across[axis] - centre.x * divisor[axis];
        rows[1][axis] = projection->down[axis] - centre.y * divisor[axis];
    }
    double distance = projection_row(projection->divisor, ellipsoid.centre.at);
    double scale = distance * distance - size * size * shape_product(&ellipsoid, divisor, divisor);
    if (distance <= 0 || scale <= 0)
        return false;

    double shift[2];
    double shape[2][2];
    for (size_t i = 0; i < 2; i++)
        shift[i] = -size * size * shape_product(&ellipsoid, rows[i], divisor) / scale;
    for (size_t i = 0; i < 2; i++)
        for (size_t j = 0; j <= i; j++)
            shape[i][j] = shape[j][i] =
                size * size * shape_product(&ellipsoid, rows[i], rows[j]) / scale +
                shift[i] * shift[j];
    *ellipse =
        ellipse_of_shape((Point){centre.x + (float)shift[0], centre.y + (float)shift[1]}, shape);
    return true;
}
