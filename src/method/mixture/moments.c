#include "method/mixture/em.h"

#include "method/mixture/row_block.h"
#include "util/blocks.h"
#include "util/stripes.h"

// A pass's totals are these, then the k sizes, then the moments.
enum { TOTAL_LOG_LIKELIHOOD, TOTAL_MOVED, TOTAL_SIZES };

typedef struct {
    const Moments *moments;
    const Job *job;
    const Mixture *mixture;
    const uint32_t *given_labels; // instead of a mixture
    uint32_t *labels;
} Summing;

void moments_init(Moments *moments, Matrix points, CovarianceKind kind, size_t k)
{
    size_t dimensions = points.columns;
    size_t products = covariance_is_matrix(kind) ? dimensions * (dimensions + 1) / 2 : dimensions;
    *moments = (Moments){
        .points = points,
        .kind = kind,
        .anchors = matrix_new(k, dimensions),
        .sums = matrix_new(k, MOMENT_OFFSETS + dimensions + products),
        .sizes = g_new(size_t, k),
    };
}

void moments_clear(Moments *moments)
{
    matrix_clear(&moments->anchors);
    matrix_clear(&moments->sums);
    g_free(moments->sizes);
}

static Matrix moments_within(const Moments *moments, double *totals)
{
    Matrix sums = moments->sums;
    return (Matrix){totals + TOTAL_SIZES + sums.rows, sums.rows, sums.columns};
}

static void relabel(const RowBlock *block, uint32_t *labels, double *totals)
{
    size_t moved = 0;
    for (size_t row = 0; row < block->rows; row++) {
        uint32_t cluster = (uint32_t)block->clusters.of[row];
        moved += cluster != labels[row];
        labels[row] = cluster;
        totals[TOTAL_SIZES + cluster]++;
    }
    totals[TOTAL_MOVED] += (double)moved;
}

static void sum_blocks(const void *context, size_t begin, size_t end, double *totals)
{
    const Summing *summing = context;
    const Moments *moments = summing->moments;
    const RowBlockKernels *kernels = SIMD_PICK(row_block_kernels);
    g_autoptr(RowBlock) block = row_block_new(moments->points.columns, moments->sums.rows);
    for (size_t index = begin; index < end && !job_cancelled(summing->job); index++) {
        size_t first = index * ROW_BLOCK;
        row_block_load(block, moments->points, first);
        if (summing->mixture) {
            kernels->rank(block, summing->mixture);
            totals[TOTAL_LOG_LIKELIHOOD] += kernels->share(block);
        } else {
            row_block_set_shares(block, summing->given_labels + first);
        }
        if (summing->labels)
            relabel(block, summing->labels + first, totals);
        kernels->add_moments(block, moments->kind, moments->anchors,
                             moments_within(moments, totals));
    }
}

static void make_pass(Moments *moments, const Summing *summing)
{
    size_t k = moments->sums.rows;
    Stripes stripes = {
        .rows = blocks_needed(moments->points.rows, ROW_BLOCK),
        .row_cost = ROW_BLOCK * matrix_size(moments->sums),
        .sum_count = TOTAL_SIZES + k + matrix_size(moments->sums),
        .work = sum_blocks,
        .context = summing,
    };
    g_autofree double *totals = g_new(double, stripes.sum_count);
    stripes_sum(&stripes, totals, NULL); // the job's progress is that of the run, not of a pass
    matrix_copy(&moments->sums, moments_within(moments, totals));
    moments->log_likelihood = totals[TOTAL_LOG_LIKELIHOOD] / (double)moments->points.rows;
    moments->moved = (size_t)totals[TOTAL_MOVED];
    for (size_t cluster = 0; cluster < k; cluster++)
        moments->sizes[cluster] = (size_t)totals[TOTAL_SIZES + cluster];
}

void moments_of_labels(Moments *moments, const uint32_t *labels, const Job *job)
{
    make_pass(moments, &(Summing){.moments = moments, .job = job, .given_labels = labels});
}

void moments_of_shares(Moments *moments, const Mixture *mixture, uint32_t *labels, const Job *job)
{
    make_pass(moments,
              &(Summing){.moments = moments, .job = job, .mixture = mixture, .labels = labels});
}
