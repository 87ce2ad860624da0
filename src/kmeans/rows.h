// Small things that the engine does with matrices.
#pragma once

#include "util/matrix.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

// Uninitialised; its values are released with g_free.
static inline Matrix rows_new(size_t rows, size_t columns)
{
    return (Matrix){g_malloc_n(rows, columns * sizeof(double)), rows, columns};
}

static inline void rows_clear(Matrix *matrix)
{
    g_free(matrix->values);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matrix, rows_clear)

// `to` must have the room.
static inline void rows_copy(Matrix *to, Matrix from)
{
    to->rows = from.rows;
    memcpy(to->values, from.values, from.rows * from.columns * sizeof(double));
}

static inline void rows_set(Matrix matrix, size_t row, const double *values)
{
    memmove(matrix_row(matrix, row), values, matrix.columns * sizeof(double));
}

// A view of up to `count` rows, starting at `first`.
static inline Matrix rows_slice(Matrix matrix, size_t first, size_t count)
{
    return (Matrix){matrix_row(matrix, first), MIN(count, matrix.rows - first), matrix.columns};
}

static inline size_t blocks_needed(size_t rows, size_t block_rows)
{
    return (rows + block_rows - 1) / block_rows;
}

// Whether one plain pass over these is worth starting threads for.
static inline bool rows_want_threads(Matrix matrix)
{
    return matrix.rows * matrix.columns >= 1 << 17;
}
