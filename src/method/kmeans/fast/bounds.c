// Assigning the rows, of which only those that have run out of slack are measured.
#include "method/kmeans/fast/partition.h"

#include "util/blocks.h"

static const double DRIFT_MARGIN = 1 + 0x1p-20; // covers the rounding of the drift itself

// The most slack that any row can lose when the centres go to these.
static float greatest_drift(const Partition *partition, Matrix centres)
{
    if (centres.rows != partition->centres.rows)
        return INFINITY;
    double longest = 0;
    double second = 0;
    for (size_t centre = 0; centre < centres.rows; centre++) {
        double move = squared_distance(matrix_row(centres, centre),
                                       matrix_row(partition->centres, centre), centres.columns);
        second = MAX(second, MIN(longest, move));
        longest = MAX(longest, move);
    }
    double drift = (sqrt(longest) + sqrt(second)) * partition->filter.scale;
    return (float)((drift + partition->filter.underflow) * DRIFT_MARGIN);
}

static size_t record_batch(Partition *partition, Batch *batch, size_t first, Change *changes)
{
    float *slack = partition->slack + first;
    uint32_t *labels = partition->labels + first;

    // Listed without a branch, since nobody can predict which rows change.
    uint16_t *changed = batch->picked;
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++) {
        changed[count] = (uint16_t)i;
        count += labels[batch->rows[i]] != batch->nearest[i];
        slack[batch->rows[i]] = batch->gaps[i];
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t row = batch->rows[changed[i]];
        changes[i] = (Change){(uint32_t)first + row, labels[row]};
        labels[row] = batch->nearest[changed[i]];
    }
    return count;
}

// Sums take the changes while their rows are still in the cache. Returns how many rows changed.
static size_t sum_changes(Partition *partition, size_t first, size_t rows, Change *changes,
                          size_t count)
{
    const uint32_t *weights = partition->repeats.counts;
    size_t moved = weights ? 0 : count;
    for (size_t i = 0; weights && i < count; i++)
        moved += weights[changes[i].row];
    if (!partition->sums.counted)
        for (count = 0; count < rows; count++)
            changes[count] = (Change){(uint32_t)(first + count), NO_CLUSTER};
    if (count > 0)
        cluster_sums_add(&partition->sums, first / partition->share_rows, changes, count,
                         partition->labels);
    return moved;
}

// Lists the block's rows that have no slack left after the drift.
static void list_doubtful(Partition *partition, size_t first, size_t rows, float drift,
                          Batch *batch)
{
    SIMD_PICK(filter_kernels)
        ->spend(partition->slack + first, round_up_to_blocks(rows, SLACK_RUN), drift, batch);
    while (batch->count > 0 && batch->rows[batch->count - 1] >= rows)
        batch->count--;
}

// One thread's part. Shares are dealt in turn, since in sorted data the doubtful rows lie together.
static size_t assign_shares(Partition *partition, const uint32_t *known, float drift,
                            const Job *job)
{
    size_t block_rows = partition->block_rows;
    g_autofree Batch *batch = batch_new(partition->points.columns);
    g_autofree Change *changes = g_new(Change, block_rows);
    g_autofree void *scratch = partition->wide ? integer_filter_scratch(partition->wide) : NULL;
    size_t moved = 0;
#pragma omp for schedule(static, partition->share_rows / block_rows) nowait
    for (size_t first = 0; first < partition->points.rows; first += block_rows) {
        if (job_cancelled(job))
            continue;
        Matrix block = matrix_slice_at_most(partition->points, first, block_rows);
        list_doubtful(partition, first, block.rows, drift, batch);
        if (known) {
            memcpy(batch->nearest, known + first, batch->count * sizeof *batch->nearest);
            memset(batch->gaps, 0, batch->count * sizeof *batch->gaps);
        } else if (partition->wide) {
            integer_filter_measure(partition->wide, batch, first, partition->labels + first,
                                   scratch);
        } else {
            batch_measure(batch, &partition->filter, block);
        }
        size_t count = record_batch(partition, batch, first, changes);
        moved += sum_changes(partition, first, block.rows, changes, count);
    }
    return moved;
}

bool partition_assign(Partition *partition, Matrix centres, const uint32_t *known, const Job *job,
                      GError **error)
{
    float drift = known ? INFINITY : greatest_drift(partition, centres);
    if (partition->wide)
        integer_filter_set_centres(partition->wide, partition->centres, centres);
    matrix_copy(&partition->centres, centres);
    filter_set_centres(&partition->filter, partition->centres);
    cluster_sums_begin(&partition->sums, centres);

    size_t moved = 0;
#pragma omp parallel reduction(+ : moved) if (filter_wants_threads(partition->points, centres.rows))
    moved += assign_shares(partition, known, drift, job);
    partition->moved = moved;
    if (!job_continues(job, error))
        return false;
    cluster_sums_finish(&partition->sums, partition->labels);
    return true;
}
