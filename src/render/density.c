#include "render/density.h"

#include "render/raster.h"
#include "util/blocks.h"

#include <omp.h>
#include <string.h>

enum {
    SPARE_RUNS = 2,
    BYTES_PER_RUN = RUN * (sizeof(DensityCell) + sizeof(Pixel)) + 1,
    ROWS_PER_TASK = 16,
};

void density_grid_clear(DensityGrid *grid)
{
    memory_free(grid->memory);
    g_free(grid->splats);
}

static void reserve(DensityGrid *grid, const CloudPlan *plan)
{
    grid->splats = grid->splats ? grid->splats : g_new(Splats, 1);
    grid->stride = (int)round_up_to_blocks(plan->columns, RUN);
    size_t runs = (size_t)grid->stride / RUN * plan->rows + SPARE_RUNS;
    if (runs <= grid->capacity)
        return;
    grid->memory = scratch_reserve(grid->memory, &grid->capacity, runs, BYTES_PER_RUN);
    DensityCell *cells = memset(grid->memory, 0, grid->capacity * BYTES_PER_RUN);
    grid->cells = cells + RUN;
    grid->pixels = (Pixel *)(cells + grid->capacity * RUN);
    grid->touched = (uint8_t *)(grid->pixels + grid->capacity * RUN) + 1;
}

// Every thread of the team calls this. They share a batch's projection by points, and its sums by
// cells, so each cell takes its points in the order of the rows however many threads there are.
static void add_points(const DensityKernels *kernels, DensityGrid *grid, const CloudPlan *plan)
{
    size_t count = plan->cloud->count;
    size_t shares = even_parts((size_t)omp_get_num_threads());
    size_t share = (size_t)omp_get_thread_num();
    size_t offset = share * POINTS_PER_SHARE;
    for (size_t first = 0; first < count; first += shares * POINTS_PER_SHARE) {
        size_t batch = MIN(count - first, shares * POINTS_PER_SHARE);
        if (offset < batch)
            kernels->project(plan, grid, first, offset, MIN(offset + POINTS_PER_SHARE, batch));
#pragma omp barrier
        if (share < shares)
            kernels->add(grid, batch, (uint32_t)share, (uint32_t)shares);
#pragma omp barrier
    }
}

Raster density_raster(DensityGrid *grid, const CloudPlan *plan)
{
    const DensityKernels *kernels = SIMD_PICK(density_kernels);
    reserve(grid, plan);
#pragma omp parallel num_threads(omp_in_parallel() ? 1 : MIN(omp_get_max_threads(), MOST_SHARES))
    {
        add_points(kernels, grid, plan);
#pragma omp for schedule(dynamic, ROWS_PER_TASK)
        for (int row = 1; row < plan->rows - 1; row++)
            kernels->shade_row(plan, grid, row);
#pragma omp for
        for (int run = 0; run < plan->rows * grid->stride / RUN; run++) {
            if (grid->touched[run])
                memset(grid->cells + (ptrdiff_t)run * RUN, 0, RUN * sizeof(DensityCell));
            grid->touched[run] = false;
        }
    }
    Sprite sprite = {-(int)plan->corner.x, -(int)plan->corner.y, plan->cell_size};
    return (Raster){{grid->pixels, grid->stride, plan->rows}, sprite, plan->clip};
}
