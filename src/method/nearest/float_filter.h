// Points and centres rounded to single precision, which find most nearest centres several times
// faster than doubles do. The filter never decides a close call: nearest_centre settles those.
#pragma once

#include "util/error.h"
#include "util/matrix.h"
#include "util/simd.h"

#include <stdint.h>

enum {
    FILTER_TILE = 32,   // lists of rows are padded to a multiple of this
    FILTER_BLOCK = 4096 // the most rows that are measured in one call
};

// The centres in single precision, and the shift and scale that make doubles fit it.
typedef struct {
    Matrix centres; // borrowed
    float *rounded_centres;
    double *origin;
    double scale;
    float underflow; // the most that underflow can take from a gap, in either precision
} FloatFilter;

// Room for `capacity` centres of the magnitude of these, which it then holds.
void filter_init(FloatFilter *filter, Matrix points, Matrix centres, size_t capacity);
void filter_clear(FloatFilter *filter);
void filter_set_centres(FloatFilter *filter, Matrix centres);

// Rows to a unit of work: a multiple of 2 * FILTER_TILE that takes about a millisecond at most.
size_t filter_block_rows(Matrix centres);

// Whether measuring all these rows is worth starting threads for.
bool filter_wants_threads(Matrix points, size_t k);

// One thread's list of rows, and what is found for them.
typedef struct {
    size_t count;
    uint32_t rows[FILTER_BLOCK + 2 * FILTER_TILE];
    uint32_t nearest[FILTER_BLOCK];
    float gaps[FILTER_BLOCK];      // every other centre is at least this much farther, once scaled
    uint16_t picked[FILTER_BLOCK]; // scratch, for places in the arrays above
    float tile[];                  // scratch, for the rows being measured and the next
} Batch;

// Released with g_free.
Batch *batch_new(size_t dimensions);

// Finds the exact nearest centre of the batch's rows of `points`.
// A gap that is not positive was a close call.
void batch_measure(Batch *batch, const FloatFilter *filter, Matrix points);

enum {
    TILE_SPARE = 4, // dimensions of room in a tile, for its alignment and for loading in fours
    SLACK_RUN = 64, // rows whose slack is tested at once
};

typedef struct {
    // Writes the rows in single precision.
    void (*round)(const FloatFilter *filter, Matrix rows, float *rounded);

    // Fills the batch's `nearest` and `gaps`. False if any was a close call.
    bool (*measure)(Batch *batch, const FloatFilter *filter, const double *values);

    // Takes `drift` from each of `count` slacks, a multiple of SLACK_RUN, and lists in the batch
    // those that have none left.
    void (*spend)(float *slack, size_t count, float drift, Batch *batch);
} FilterKernels;

SIMD_DECLARE(FilterKernels, filter_kernels);
