#include "method/mixture/row_block.h"

#include "util/blocks.h"

#include <omp.h>

RowBlock *row_block_new(size_t dimensions, size_t k)
{
    size_t bytes = sizeof(RowBlock) + (2 * dimensions + k) * sizeof(RowValues);
    RowBlock *block = g_aligned_alloc(1, bytes, _Alignof(RowBlock));
    block->dimensions = dimensions;
    block->k = k;
    block->features = block->values;
    block->offsets = block->features + dimensions;
    block->shares = block->offsets + dimensions;
    return block;
}

void row_block_free(RowBlock *block)
{
    g_aligned_free(block);
}

void row_block_load(RowBlock *block, Matrix points, size_t first)
{
    Matrix rows = matrix_slice_at_most(points, first, ROW_BLOCK);
    block->rows = rows.rows;
    for (size_t row = 0; row < ROW_BLOCK; row++)
        block->present.of[row] = row < rows.rows;
    for (size_t column = 0; column < rows.columns; column++) {
        double *feature = block->features[column].of;
        for (size_t row = 0; row < rows.rows; row++)
            feature[row] = matrix_row(rows, row)[column];
        for (size_t row = rows.rows; row < ROW_BLOCK; row++)
            feature[row] = feature[0];
    }
}

void row_block_set_shares(RowBlock *block, const uint32_t *labels)
{
    memset(block->shares, 0, block->k * sizeof *block->shares);
    for (size_t row = 0; row < block->rows; row++)
        block->shares[labels[row]].of[row] = 1;
}

static TopShares top_shares(const RowBlock *block, size_t row)
{
    uint32_t leader = (uint32_t)block->clusters.of[row];
    TopShares top = {{leader, leader}, {(float)block->shares[leader].of[row], 0}};
    for (uint32_t cluster = 0; cluster < block->k; cluster++)
        if (cluster != leader && (float)block->shares[cluster].of[row] > top.shares[1]) {
            top.clusters[1] = cluster;
            top.shares[1] = (float)block->shares[cluster].of[row];
        }
    return top;
}

// Either of the results may be NULL.
static void rank_blocks(const Mixture *mixture, Matrix points, uint32_t *labels, TopShares *tops)
{
    size_t k = mixture->means.rows;
#pragma omp parallel if (!omp_in_parallel() && pass_wants_threads(k * matrix_size(points)))
    {
        g_autoptr(RowBlock) block = row_block_new(points.columns, k);
#pragma omp for schedule(static)
        for (size_t first = 0; first < points.rows; first += ROW_BLOCK) {
            row_block_load(block, points, first);
            SIMD_PICK(row_block_kernels)->rank(block, mixture);
            for (size_t row = 0; labels && row < block->rows; row++)
                labels[first + row] = (uint32_t)block->clusters.of[row];
            if (tops)
                SIMD_PICK(row_block_kernels)->share(block);
            for (size_t row = 0; tops && row < block->rows; row++)
                tops[first + row] = top_shares(block, row);
        }
    }
}

void mixture_assign(const Mixture *mixture, Matrix points, uint32_t *labels)
{
    rank_blocks(mixture, points, labels, NULL);
}

void mixture_top_shares(const Mixture *mixture, Matrix points, TopShares *tops)
{
    rank_blocks(mixture, points, NULL, tops);
}
