// For wide data, in place of the float filter: points and centres rounded to 16-bit integers, which
// multiply twice as fast as floats and are a quarter of the memory of doubles.
//
// In many dimensions all distances are alike, so one bound a row saves little. Here near centres
// are kept in groups, and a row has a bound for each (after Ding and others, "Yinyang k-means",
// 2015). Like the float filter, this only rules centres out: double precision decides the rest.
#pragma once

#include "method/nearest/float_filter.h"
#include "util/simd.h"

enum {
    GROUP = 16,          // centres
    INTEGER_BLOCK = 256, // the most rows that are measured in one call
};

// What became of a point. Lengths are in the integers' own unit.
typedef struct {
    uint32_t square; // of the rounded point's length
    float error;     // how far rounding moved it; 0 for a row that is yet to be rounded
    float excess;    // how far it was first drawn in, to lie within the integers' reach
} Rounding;

// Takes 2 bytes a value, and for each row 12 bytes and 4 for each group.
typedef struct {
    const FloatFilter *frame; // gives the origin, the centres, and the unit of gaps
    Matrix points;
    double scale;
    size_t pairs; // of integers, in a point
    int16_t *rows;
    Rounding *row_roundings;
    // rows x stride. Less the group's drift, no centre of that group is nearer than this.
    float *lowers;
    size_t stride; // the most groups, in whole vectors

    size_t groups;
    bool regrouped;    // by the last setting of the centres, so that `lowers` are void
    uint32_t *centres; // by slot, of which each group has GROUP
    uint32_t *slots;   // by centre
    uint32_t *packed;  // groups x pairs x GROUP
    Rounding *slot_roundings;
    float centre_error; // the greatest
    bool has_excess;    // some centre has
    float *drifts;      // by group: the sum so far of its longest moves, rounded up
} IntegerFilter;

// Whether it pays, for up to `capacity` centres.
static inline bool integer_filter_suits(Matrix points, size_t capacity)
{
    return points.columns >= 96 && capacity <= GROUP * points.columns;
}

// NULL unless it suits, the rows have a spread, and there is room for it.
IntegerFilter *integer_filter_new(const FloatFilter *frame, Matrix points, size_t capacity);
void integer_filter_free(IntegerFilter *filter);

// If there are not as many as `before`, every row must be measured before they are set again.
void integer_filter_set_centres(IntegerFilter *filter, Matrix before, Matrix centres);

// One thread's working memory, released with g_free.
void *integer_filter_scratch(const IntegerFilter *filter);

// As batch_measure, for the block that starts at row `first` and has these labels so far.
void integer_filter_measure(IntegerFilter *filter, Batch *batch, size_t first,
                            const uint32_t *labels, void *scratch);

enum {
    REACH = 29000,    // the longest that a point may be, so that five of its squares fit in 32 bits
    ROWS_AT_ONCE = 8, // lists of rows are padded with twice as many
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
