// Each row of the tile has a lane to itself, so the width of a vector cannot change a sum.
#include "method/scores/silhouette_kernel.h"

#include "util/vector.h"

enum { PARTS = 4, GROUP_ROWS = PARTS * DOUBLE_LANES, POINTS_AT_ONCE = 2 };

ALWAYS_INLINE void add_distances(TileValues *tile, size_t first, Matrix points, Doubles sums[PARTS])
{
    Doubles squares[POINTS_AT_ONCE][PARTS] = {0};
    for (size_t dimension = 0; dimension < points.columns; dimension++) {
        const Doubles *coordinates = (const Doubles *)(tile[dimension] + first);
        for (size_t i = 0; i < points.rows; i++)
            for (size_t part = 0; part < PARTS; part++) {
                Doubles difference = coordinates[part] - matrix_row(points, i)[dimension];
                squares[i][part] += difference * difference;
            }
    }
    for (size_t i = 0; i < points.rows; i++)
        for (size_t part = 0; part < PARTS; part++)
            sums[part] += doubles_sqrt(squares[i][part]);
}

static void sum_distances(TileValues *tile, Matrix points, TileValues sums)
{
    for (size_t first = 0; first < TILE_ROWS; first += GROUP_ROWS) {
        Doubles group[PARTS] = {0};
        size_t done = 0;
        for (; done + POINTS_AT_ONCE <= points.rows; done += POINTS_AT_ONCE)
            add_distances(tile, first, matrix_slice(points, done, POINTS_AT_ONCE), group);
        for (; done < points.rows; done++)
            add_distances(tile, first, matrix_slice(points, done, 1), group);
        for (size_t part = 0; part < PARTS; part++)
            ((Doubles *)(sums + first))[part] = group[part];
    }
}

const SilhouetteKernels SIMD_NAME(silhouette_kernels) = {sum_distances};
