#include "method/mixture/mixture.h"

#include "method/mixture/row_block.h"
#include "util/blocks.h"

#include <omp.h>

// Writes the results for a ranked block, whose rows start at `first`.
typedef void (*BlockResults)(RowBlock *block, size_t first, void *results);

static void rank_blocks(const Mixture *mixture, Matrix points, BlockResults write, void *results)
{
    size_t k = mixture->means.rows;
#pragma omp parallel if (!omp_in_parallel() && pass_wants_threads(k * matrix_size(points)))
    {
        g_autoptr(RowBlock) block = row_block_new(points.columns, k);
#pragma omp for schedule(static)
        for (size_t first = 0; first < points.rows; first += ROW_BLOCK) {
            row_block_load(block, points, first);
            SIMD_PICK(row_block_kernels)->rank(block, mixture);
            write(block, first, results);
        }
    }
}

static void write_labels(RowBlock *block, size_t first, void *results)
{
    uint32_t *labels = results;
    for (size_t row = 0; row < block->rows; row++)
        labels[first + row] = (uint32_t)block->clusters.of[row];
}

static void write_top_shares(RowBlock *block, size_t first, void *results)
{
    TopShares *tops = results;
    SIMD_PICK(row_block_kernels)->share(block);
    for (size_t row = 0; row < block->rows; row++) {
        uint32_t leader = (uint32_t)block->clusters.of[row];
        TopShares top = {{leader, leader}, {(float)block->shares[leader].of[row], 0}};
        for (uint32_t cluster = 0; cluster < block->k; cluster++)
            if (cluster != leader && (float)block->shares[cluster].of[row] > top.shares[1]) {
                top.clusters[1] = cluster;
                top.shares[1] = (float)block->shares[cluster].of[row];
            }
        tops[first + row] = top;
    }
}

void mixture_assign(const Mixture *mixture, Matrix points, uint32_t *labels)
{
    rank_blocks(mixture, points, write_labels, labels);
}

void mixture_top_shares(const Mixture *mixture, Matrix points, TopShares *tops)
{
    rank_blocks(mixture, points, write_top_shares, tops);
}
