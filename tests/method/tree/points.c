#include "points.h"

static double random_value(GRand *random, Shape shape, size_t row, size_t column)
{
    double value = g_rand_double(random);
    switch (shape) {
    case CLUMPS:
        return value + 5 * (double)(row % 7);
    case HEAVY_TAILS:
        return tan(3.14 * (value - 0.5));
    case SORTED:
        return value + (double)row;
    case CODED: // for a missing value
        return column == 1 && row % 2 ? -999999 : value;
    case LATTICE:
        return floor(4 * value);
    case SPECKS: // finer than single precision can tell
        return 3e-7 * value + (double)(row % 3) / 3;
    default:
        return value;
    }
}

Matrix random_points(Shape shape, size_t rows, size_t columns)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)(rows * 31 + columns));
    Matrix points = matrix_new(rows, columns);
    for (size_t i = 0; i < rows * columns; i++)
        points.values[i] = random_value(random, shape, i / columns, i % columns);
    return points;
}
