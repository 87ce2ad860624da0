// Each row of the tile has a lane to itself, so the width of a vector cannot change a sum.
#include "method/neighbours/tile.h"

#include "util/vector.h"

#include <stdbool.h>

enum { PARTS = 4, GROUP_ROWS = PARTS * DOUBLE_LANES, POINTS_AT_ONCE = 2 };

typedef struct {
    bool greatest; // of the squares, rather than the sum of their roots
    const double *weights;
    Doubles parts[PARTS];
} Total;

ALWAYS_INLINE void add_points(Total *total, TileValues *tile, size_t first, Matrix points)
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
    for (size_t i = 0; i < points.rows; i++) {
        double weight = total->weights ? *total->weights++ : 1;
        for (size_t part = 0; part < PARTS; part++)
            if (total->greatest)
                total->parts[part] = doubles_max(total->parts[part], squares[i][part]);
            else
                total->parts[part] += doubles_sqrt(squares[i][part]) * weight;
    }
}

ALWAYS_INLINE void measure(Total empty, TileValues *tile, Matrix points, TileValues results)
{
    for (size_t first = 0; first < TILE_ROWS; first += GROUP_ROWS) {
        Total total = empty;
        size_t done = 0;
        for (; done + POINTS_AT_ONCE <= points.rows; done += POINTS_AT_ONCE)
            add_points(&total, tile, first, matrix_slice(points, done, POINTS_AT_ONCE));
        for (; done < points.rows; done++)
            add_points(&total, tile, first, matrix_slice(points, done, 1));
        for (size_t part = 0; part < PARTS; part++)
            ((Doubles *)(results + first))[part] = total.parts[part];
    }
}

static void sum_distances(TileValues *tile, Matrix points, const double *weights, TileValues sums)
{
    measure((Total){.weights = weights}, tile, points, sums);
}

static void greatest_squares(TileValues *tile, Matrix points, TileValues squares)
{
    measure((Total){.greatest = true}, tile, points, squares);
}

const TileKernels SIMD_NAME(tile_kernels) = {sum_distances, greatest_squares};
