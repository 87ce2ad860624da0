#pragma once

#include "method/kmeans/float_filter.h"
#include "util/simd.h"

enum {
    TILE_SPARE = 4, // dimensions of room in a tile, for its alignment and for loading in fours
    SLACK_RUN = 64, // rows whose slack is tested at once
};

typedef struct {
    // Writes the rows in single precision.
    void (*round)(const FloatFilter *filter, Matrix rows, float *rounded);

    // Fills the batch's `nearest` and `gaps`. False if any was a close call.
    bool (*measure)(Batch *batch, const FloatFilter *filter, const double *values);

    // Corrects `nearest` for the close calls, by squared_distance.
    void (*decide_close_calls)(Batch *batch, Matrix points, Matrix centres);

    // Takes `drift` from each of `count` slacks, a multiple of SLACK_RUN, and lists in the batch
    // those that have none left.
    void (*spend)(float *slack, size_t count, float drift, Batch *batch);
} FilterKernels;

SIMD_DECLARE(FilterKernels, filter_kernels);
