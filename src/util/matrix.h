#pragma once

#include <float.h>
#include <math.h>
#include <stddef.h>

// A view of numbers stored row after row. Whoever made the values frees them.
typedef struct {
    double *values;
    size_t rows;
    size_t columns;
} Matrix;

static inline double *matrix_row(Matrix matrix, size_t row)
{
    return matrix.values + row * matrix.columns;
}

// Within this, sums of squared distances over all the rows cannot overflow, with room to spare.
static inline double largest_coordinate(Matrix points)
{
    return sqrt(DBL_MAX / 64 / (double)(points.rows * points.columns));
}

// The definition of distance. Fast paths must reach the decisions that this sum, in this order,
// would reach.
static inline double squared_distance(const double *a, const double *b, size_t dimensions)
{
    double sum = 0;
    for (size_t i = 0; i < dimensions; i++)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}
