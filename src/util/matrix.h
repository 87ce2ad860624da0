#pragma once

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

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

static inline size_t matrix_size(Matrix matrix)
{
    return matrix.rows * matrix.columns;
}

// Zeros, for g_auto or matrix_clear. One whose size the input decides takes memory_new instead.
static inline Matrix matrix_new(size_t rows, size_t columns)
{
    return (Matrix){g_malloc0_n(rows, columns * sizeof(double)), rows, columns};
}

static inline void matrix_clear(Matrix *matrix)
{
    g_free(matrix->values);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matrix, matrix_clear)

// A view of `count` rows, starting at `first`.
static inline Matrix matrix_slice(Matrix matrix, size_t first, size_t count)
{
    return (Matrix){matrix_row(matrix, first), count, matrix.columns};
}

// The same, or fewer rows where the matrix ends sooner.
static inline Matrix matrix_slice_at_most(Matrix matrix, size_t first, size_t count)
{
    return matrix_slice(matrix, first, MIN(count, matrix.rows - first));
}

static inline void matrix_set_row(Matrix matrix, size_t row, const double *values)
{
    memmove(matrix_row(matrix, row), values, matrix.columns * sizeof(double));
}

// Row i of `to` becomes row `rows[i]` of `from`.
static inline void matrix_gather(Matrix to, Matrix from, const uint32_t *rows)
{
    for (size_t i = 0; i < to.rows; i++)
        matrix_set_row(to, i, matrix_row(from, rows[i]));
}

// `to` must have the room, and is left with as many rows as `from`.
static inline void matrix_copy(Matrix *to, Matrix from)
{
    to->rows = from.rows;
    memcpy(to->values, from.values, matrix_size(from) * sizeof(double));
}

// Within this, sums of squared distances over all the rows cannot overflow, with room to spare.
static inline double largest_coordinate(Matrix points)
{
    return sqrt(DBL_MAX / 64 / (double)matrix_size(points));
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

// On a tie, the one with the lowest number.
static inline uint32_t nearest_centre(const double *point, Matrix centres)
{
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t cluster = 0; cluster < centres.rows; cluster++) {
        double distance = squared_distance(point, matrix_row(centres, cluster), centres.columns);
        if (distance < least) {
            least = distance;
            nearest = cluster;
        }
    }
    return nearest;
}
