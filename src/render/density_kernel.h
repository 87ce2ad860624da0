#pragma once

#include "render/density.h"
#include "util/simd.h"

typedef struct {
    // Makes splats `from` up to `to` of the batch that starts at the point `first`.
    void (*project)(const CloudPlan *plan, const DensityGrid *grid, size_t first, size_t from,
                    size_t to);

    // Adds those of the batch that fall in one share of the cells. `shares` is a power of two.
    void (*add)(const DensityGrid *grid, size_t count, uint32_t share, uint32_t shares);

    // Not for the first row or the last.
    void (*shade_row)(const CloudPlan *plan, const DensityGrid *grid, int row);
    void (*empty_row)(const DensityGrid *grid, int row);
} DensityKernels;

SIMD_DECLARE(DensityKernels, density_kernels);
