#include "kmeans/assign.h"

#include "kmeans/sketch_kernel.h"
#include "util/blocks.h"

#include <omp.h>

enum { CACHED_VALUES = 4096 }; // of a block's sketch, which is measured straight after it is made

void assign_nearest(Matrix points, Matrix centres, uint32_t *labels)
{
    if (points.rows == 0)
        return;
    Sketch sketch;
    sketch_init(&sketch, points, centres, centres.rows);
    size_t block_rows = blocks_needed(CACHED_VALUES, points.columns * SKETCH_TILE) * SKETCH_TILE;
    size_t block_values = block_rows * points.columns;

#pragma omp parallel if (!omp_in_parallel() && sketch_wants_threads(points, centres.rows))
    {
        g_autofree Batch *batch = batch_new(points.columns);
        g_autofree float *rounded = g_new0(float, block_values + TILE_SPARE);
        for (uint32_t row = 0; row < block_rows; row++)
            batch->rows[row] = row;
#pragma omp for schedule(static)
        for (size_t first = 0; first < points.rows; first += block_rows) {
            Matrix block = matrix_slice_at_most(points, first, block_rows);
            SIMD_PICK(sketch_kernels)->round(&sketch, block, rounded);
            batch->count = block.rows;
            batch_measure(batch, &sketch, block, rounded);
            memcpy(labels + first, batch->nearest, block.rows * sizeof *labels);
        }
    }
    sketch_clear(&sketch);
}
