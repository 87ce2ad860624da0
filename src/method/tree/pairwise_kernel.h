#pragma once

#include "util/matrix.h"
#include "util/simd.h"

enum { PANEL = 32 };

typedef struct {
    // Measures each of `members` against the rows of a panel, which is columns x PANEL. Gives each
    // row the sum of its distances times the members' `weights`, or without weights, the greatest
    // squared distance.
    void (*measure)(Matrix members, const double *weights, const double *panel, double *totals);
} PairwiseKernels;

SIMD_DECLARE(PairwiseKernels, pairwise_kernels);
