// The distances from a tile of rows to many points, for work that measures every pair.
#pragma once

#include "util/matrix.h"
#include "util/simd.h"

enum { TILE_ROWS = 32 };

// One number for each row of a tile. A tile is transposed: it has these for each dimension.
typedef double TileValues[TILE_ROWS];

typedef struct {
    // Sums each row's distances to the points, in their order. `weights` of those may be NULL.
    void (*sum_distances)(TileValues *tile, Matrix points, const double *weights, TileValues sums);

    void (*greatest_squares)(TileValues *tile, Matrix points, TileValues squares);
} TileKernels;

SIMD_DECLARE(TileKernels, tile_kernels);
