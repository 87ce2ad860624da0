#pragma once

#include "method/kmeans/integer_filter.h"
#include "util/simd.h"

enum {
    REACH = 29000,    // the longest that a point may be, so that five of its squares fit in 32 bits
    ROWS_AT_ONCE = 8, // lists of rows are padded to a multiple of this
};

#define BELOW (1 - 0x1p-21F) // so that rounding never raises a lower bound

// The squared distances from a rounded row to a group's rounded centres, which are exact.
typedef struct {
    uint32_t squares[GROUP];
} GroupSquares;

typedef struct {
    Rounding (*round)(const IntegerFilter *filter, const double *point, int16_t *rounded);

    // Sets found[row] and leasts[row] for each of the rows, which count from `first`.
    void (*measure)(const IntegerFilter *filter, size_t group, size_t first, const uint16_t *rows,
                    size_t count, GroupSquares *found, uint32_t *leasts);

    // Lists the groups that a row's `lowers` do not put beyond `upper`, and returns the end of the
    // list. The rest are at least as far as `beyond`.
    uint32_t *(*groups_within)(const IntegerFilter *filter, const float *lowers, float upper,
                               uint32_t *groups, float *beyond);

    // squared_distance, but summed in another order.
    double (*estimate)(const double *a, const double *b, size_t dimensions);
} IntegerKernels;

SIMD_DECLARE(IntegerKernels, integer_kernels);
