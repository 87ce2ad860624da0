// A crowd of points as a picture of its density.
//
// Each point adds to one cell of a grid, and the grid is blurred over 3 x 3 cells. A cell's count
// gives its opacity and, where that is full, a deepening shade. Its colour is the mean of its
// points', with the nearer weighing much more, so a cluster in front veils the one behind without
// hiding it.
#pragma once

#include "render/cloud.h"
#include "render/raster.h"
#include "util/simd.h"

typedef struct {
    float blue, green, red, weight; // sums, each point by its weight
    float count;
} DensityCell;

// The cells are kept empty between uses, and only the runs that points touch are read and emptied.
enum { RUN = MAX_LANES };

// Each thread projects a share of a batch of points, whose splats stay in its cache.
enum { POINTS_PER_SHARE = 1 << 14, MOST_SHARES = 8, BATCH_POINTS = MOST_SHARES * POINTS_PER_SHARE };

typedef struct {
    uint32_t cell[BATCH_POINTS]; // NO_CELL for a point out of sight
    Pixel colour[BATCH_POINTS];
    float weight[BATCH_POINTS];
} Splats;

#define NO_CELL UINT32_MAX

// It starts as zeros, and keeps its memory from one use to the next.
typedef struct {
    void *memory;
    size_t capacity;    // in runs
    DensityCell *cells; // with a spare run before and after
    uint8_t *touched;   // for each run, with the same
    int stride;         // cells from one row to the next: a whole number of runs
    Pixel *pixels;
    Splats *splats; // the batch of points in hand
} DensityGrid;

void density_grid_clear(DensityGrid *grid);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DensityGrid, density_grid_clear)

// It lasts until the next call. Uses all threads, unless called inside a parallel region.
Raster density_raster(DensityGrid *grid, const CloudPlan *plan);

typedef struct {
    // Makes splats `from` up to `to` of the batch that starts at the point `first`.
    void (*project)(const CloudPlan *plan, const DensityGrid *grid, size_t first, size_t from,
                    size_t to);

    // Adds those of the batch that fall in one share of the cells. `shares` is a power of two.
    void (*add)(const DensityGrid *grid, size_t count, uint32_t share, uint32_t shares);

    // Not for the first row or the last.
    void (*shade_row)(const CloudPlan *plan, const DensityGrid *grid, int row);
} DensityKernels;

SIMD_DECLARE(DensityKernels, density_kernels);
