// A few rows, turned so that a vector holds one feature of several, with all that is worked out
// about them. It stays in the cache from the E step to the M step.
#pragma once

#include "method/mixture/mixture.h"
#include "util/matrix.h"
#include "util/simd.h"

#include <stdint.h>

enum { ROW_BLOCK = 128 };

// One number for each row of a block.
typedef struct {
    _Alignas(64) double of[ROW_BLOCK];
} RowValues;

typedef struct {
    RowValues clusters; // of each row's greatest log density
    RowValues greatest;
    RowValues present; // 1 for a row, and 0 for the padding after the last
    size_t rows;
    size_t dimensions;
    size_t k;
    RowValues *features; // d
    RowValues *offsets;  // d, from some mean
    RowValues *shares;   // k; log densities until the rows are shared out
    RowValues values[];
} RowBlock;

RowBlock *row_block_new(size_t dimensions, size_t k);
void row_block_free(RowBlock *block);

// Takes the rows from `first` on, as many as fit.
void row_block_load(RowBlock *block, Matrix points, size_t first);

// Gives each row wholly to the cluster of its label.
void row_block_set_shares(RowBlock *block, const uint32_t *labels);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RowBlock, row_block_free)

typedef struct {
    // Finds each row's log density in every component, and the greatest.
    void (*rank)(RowBlock *block, const Mixture *mixture);

    // After `rank`, turns the log densities into shares. Returns the rows' summed log-likelihood.
    double (*share)(RowBlock *block);

    // Adds to each component's row of `moments`, as em.h lays it out.
    void (*add_moments)(RowBlock *block, CovarianceKind kind, Matrix anchors, Matrix moments);

    double (*log)(double value);
} RowBlockKernels;

SIMD_DECLARE(RowBlockKernels, row_block_kernels);
