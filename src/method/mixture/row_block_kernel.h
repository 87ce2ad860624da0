#pragma once

#include "method/mixture/mixture.h"
#include "method/mixture/row_block.h"
#include "util/simd.h"

typedef struct {
    // Finds each row's log density in every component, and its first and second clusters.
    void (*rank)(RowBlock *block, const Mixture *mixture);

    // After `rank`, turns the log densities into shares. Returns the rows' summed log-likelihood.
    double (*share)(RowBlock *block);

    // Adds to each component's row of `moments`, as moments.h lays it out.
    void (*add_moments)(RowBlock *block, CovarianceKind kind, Matrix anchors, Matrix moments);

    double (*log)(double value);
} RowBlockKernels;

SIMD_DECLARE(RowBlockKernels, row_block_kernels);
