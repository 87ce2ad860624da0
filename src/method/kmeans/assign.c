#include "method/kmeans/assign.h"

#include "method/kmeans/float_filter.h"

#include <omp.h>

void assign_nearest(Matrix points, Matrix centres, uint32_t *labels)
{
    if (points.rows == 0)
        return;
    FloatFilter filter;
    filter_init(&filter, points, centres, centres.rows);
    size_t block_rows = filter_block_rows(centres);

#pragma omp parallel if (!omp_in_parallel() && filter_wants_threads(points, centres.rows))
    {
        g_autofree Batch *batch = batch_new(points.columns);
        for (uint32_t row = 0; row < block_rows; row++)
            batch->rows[row] = row;
#pragma omp for schedule(static)
        for (size_t first = 0; first < points.rows; first += block_rows) {
            Matrix block = matrix_slice_at_most(points, first, block_rows);
            batch->count = block.rows;
            batch_measure(batch, &filter, block);
            memcpy(labels + first, batch->nearest, block.rows * sizeof *labels);
        }
    }
    filter_clear(&filter);
}
