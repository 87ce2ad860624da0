// The distances behind the silhouette, from a tile of rows at once.
#pragma once

#include "util/matrix.h"
#include "util/simd.h"

#include <stdint.h>

enum { TILE_ROWS = 32 };

// One number for each row of a tile. A tile is transposed: it has these for each dimension.
typedef double TileValues[TILE_ROWS];

typedef struct {
    // Sums the distances from each row of the tile to the points, in their order.
    void (*sum_distances)(TileValues *tile, Matrix points, TileValues sums);
} SilhouetteKernels;

SIMD_DECLARE(SilhouetteKernels, silhouette_kernels);
