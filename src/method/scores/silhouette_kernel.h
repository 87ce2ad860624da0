// The distances behind the silhouette, from a tile of rows at once.
#pragma once

#include "util/matrix.h"
#include "util/simd.h"

#include <stdint.h>

enum { TILE_ROWS = 32 };

// One number for each row of a tile.
typedef double TileValues[TILE_ROWS];

// A tile is transposed: it has one TileValues for each dimension.
static inline void tile_set_lane(TileValues *tile, size_t lane, const double *point,
                                 size_t dimensions)
{
    for (size_t i = 0; i < dimensions; i++)
        tile[i][lane] = point[i];
}

typedef struct {
    // Sums the distances from each row of the tile to the points, in their order.
    void (*sum_distances)(TileValues *tile, Matrix points, TileValues sums);

    // Adds `sums` to each of the `count` totals that `places` lists.
    void (*add_to_totals)(const TileValues sums, const uint32_t *places, size_t count,
                          TileValues *totals);
} SilhouetteKernels;

SIMD_DECLARE(SilhouetteKernels, silhouette_kernels);
