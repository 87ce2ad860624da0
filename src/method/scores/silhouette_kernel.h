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

    // Adds `sums` to each of the `count` totals that `places` lists.
    void (*add_to_totals)(const TileValues sums, const uint32_t *places, size_t count,
                          TileValues *totals);
} SilhouetteKernels;

SIMD_DECLARE(SilhouetteKernels, silhouette_kernels);
