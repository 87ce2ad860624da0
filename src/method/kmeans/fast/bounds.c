#include "method/kmeans/fast/bounds.h"

#include "method/nearest/float_filter.h"
#include "util/blocks.h"
#include "util/memory.h"

#include <math.h>

static const double DRIFT_MARGIN = 1 + 0x1p-20; // covers the rounding of the drift itself

static size_t whole_runs(size_t rows)
{
    return round_up_to_blocks(rows, SLACK_RUN);
}

bool bounds_init(Bounds *bounds, Matrix points, Matrix centres, size_t capacity, GError **error)
{
    *bounds = (Bounds){.points = points, .block_rows = filter_block_rows(centres)};
    if (!(bounds->slack = memory_new(float, whole_runs(points.rows), error)) ||
        !(bounds->labels = memory_new(uint32_t, points.rows, error))) {
        bounds_clear(bounds);
        return false;
    }
    bounds->centres = matrix_new(capacity, points.columns);
    filter_init(&bounds->filter, points, centres, capacity);
    bounds->wide = integer_filter_new(&bounds->filter, points, capacity);
    if (integer_filter_suits(points, capacity))
        bounds->block_rows = INTEGER_BLOCK;
    // A listener keeps sums for each share and centre, which should not dwarf the rows.
    size_t shares = CLAMP(2 * points.rows / capacity, 2, MOST_ROW_SHARES);
    bounds->share_rows = round_up_to_blocks(blocks_needed(points.rows, shares), bounds->block_rows);
    bounds_reset(bounds);
    return true;
}

void bounds_clear(Bounds *bounds)
{
    memory_free(bounds->slack);
    memory_free(bounds->labels);
    matrix_clear(&bounds->centres);
    g_clear_pointer(&bounds->wide, integer_filter_free);
    filter_clear(&bounds->filter);
    *bounds = (Bounds){0};
}

void bounds_reset(Bounds *bounds)
{
    size_t rows = bounds->points.rows;
    bounds->centres.rows = 0;
#pragma omp parallel for schedule(static) if (pass_wants_threads(matrix_size(bounds->points)))
    for (size_t row = 0; row < rows; row++) {
        bounds->labels[row] = NO_CLUSTER;
        bounds->slack[row] = 0;
    }
    memset(bounds->slack + rows, 0, (whole_runs(rows) - rows) * sizeof(float));
}

// The most slack that any row can lose when the centres go to these.
static float greatest_drift(const Bounds *bounds, Matrix centres)
{
    if (centres.rows != bounds->centres.rows)
        return INFINITY;
    double longest = 0;
    double second = 0;
    for (size_t centre = 0; centre < centres.rows; centre++) {
        double move = squared_distance(matrix_row(centres, centre),
                                       matrix_row(bounds->centres, centre), centres.columns);
        second = MAX(second, MIN(longest, move));
        longest = MAX(longest, move);
    }
    double drift = (sqrt(longest) + sqrt(second)) * bounds->filter.scale;
    return (float)((drift + bounds->filter.underflow) * DRIFT_MARGIN);
}

static size_t record_batch(Bounds *bounds, Batch *batch, size_t first, Change *changes)
{
    float *slack = bounds->slack + first;
    uint32_t *labels = bounds->labels + first;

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

// One thread's part in an update.
typedef struct {
    Bounds *bounds;
    Listener listener;
    const uint32_t *known;
    float drift;
    Batch *batch;
    void *scratch; // of the integer filter
    Change *changes;
} Update;

// Returns how many rows changed.
static size_t update_block(const Update *update, size_t first)
{
    Bounds *bounds = update->bounds;
    Batch *batch = update->batch;
    Matrix points = matrix_slice_at_most(bounds->points, first, bounds->block_rows);
    SIMD_PICK(filter_kernels)
        ->spend(bounds->slack + first, whole_runs(points.rows), update->drift, batch);
    while (batch->count > 0 && batch->rows[batch->count - 1] >= points.rows)
        batch->count--;
    if (update->known) {
        memcpy(batch->nearest, update->known + first, batch->count * sizeof *batch->nearest);
        memset(batch->gaps, 0, batch->count * sizeof *batch->gaps);
    } else if (bounds->wide) {
        integer_filter_measure(bounds->wide, batch, first, bounds->labels + first, update->scratch);
    } else {
        batch_measure(batch, &bounds->filter, points);
    }
    size_t moved = record_batch(bounds, batch, first, update->changes);

    size_t weight = bounds->weights ? 0 : moved;
    for (size_t i = 0; bounds->weights && i < moved; i++)
        weight += bounds->weights[update->changes[i].row];

    size_t told = update->listener.wants_all ? points.rows : moved;
    for (size_t i = 0; update->listener.wants_all && i < told; i++)
        update->changes[i] = (Change){(uint32_t)(first + i), NO_CLUSTER};
    if (told > 0)
        update->listener.on_changes(update->listener.context, first / bounds->share_rows,
                                    update->changes, told, bounds->labels);
    return weight;
}

void bounds_update(Bounds *bounds, Matrix centres, const uint32_t *known, Listener listener,
                   const Job *job)
{
    float drift = known ? INFINITY : greatest_drift(bounds, centres);
    if (bounds->wide)
        integer_filter_set_centres(bounds->wide, bounds->centres, centres);
    matrix_copy(&bounds->centres, centres);
    filter_set_centres(&bounds->filter, bounds->centres);

    size_t moved = 0;
    size_t block_rows = bounds->block_rows;
#pragma omp parallel reduction(+ : moved) if (filter_wants_threads(bounds->points, centres.rows))
    {
        g_autofree Batch *batch = batch_new(centres.columns);
        g_autofree Change *changes = g_new(Change, block_rows);
        g_autofree void *scratch = bounds->wide ? integer_filter_scratch(bounds->wide) : NULL;
        Update update = {.bounds = bounds,
                         .listener = listener,
                         .known = known,
                         .drift = drift,
                         .batch = batch,
                         .scratch = scratch,
                         .changes = changes};
        // Shares are dealt in turn, since in sorted data the doubtful rows lie together.
#pragma omp for schedule(static, bounds->share_rows / block_rows) nowait
        for (size_t first = 0; first < bounds->points.rows; first += block_rows)
            moved += job_cancelled(job) ? 0 : update_block(&update, first);
    }
    bounds->moved = moved;
}
