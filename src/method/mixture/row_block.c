#include "method/mixture/row_block.h"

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
