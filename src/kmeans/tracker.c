#include "kmeans/tracker.h"

#include "kmeans/sketch_kernel.h"
#include "util/blocks.h"
#include "util/memory.h"

#include <math.h>

enum { MOST_HANDS = 32 };

static const double DRIFT_MARGIN = 1 + 0x1p-20; // covers the rounding of the drift itself

static size_t whole_runs(size_t rows)
{
    return round_up_to_blocks(rows, SLACK_RUN);
}

bool tracker_init(Tracker *tracker, Matrix points, Matrix centres, size_t capacity, GError **error)
{
    *tracker = (Tracker){.points = points, .block_rows = sketch_block_rows(centres)};
    if (!(tracker->slack = memory_new(float, whole_runs(points.rows), error)) ||
        !(tracker->labels = memory_new(uint32_t, points.rows, error)) ||
        !(tracker->changes = memory_new(Change, points.rows, error))) {
        tracker_clear(tracker);
        return false;
    }
    tracker->centres = matrix_new(capacity, points.columns);
    tracker->block_count = blocks_needed(points.rows, tracker->block_rows);
    tracker->hand_blocks = blocks_needed(tracker->block_count, MOST_HANDS);
    tracker->change_counts = g_new(uint32_t, tracker->block_count);
    sketch_init(&tracker->sketch, points, centres, capacity);
    tracker_reset(tracker);
    return true;
}

void tracker_clear(Tracker *tracker)
{
    memory_free(tracker->slack);
    memory_free(tracker->labels);
    memory_free(tracker->changes);
    g_free(tracker->change_counts);
    matrix_clear(&tracker->centres);
    sketch_clear(&tracker->sketch);
    *tracker = (Tracker){0};
}

void tracker_reset(Tracker *tracker)
{
    size_t rows = tracker->points.rows;
    tracker->centres.rows = 0;
#pragma omp parallel for schedule(static) if (pass_wants_threads(matrix_size(tracker->points)))
    for (size_t row = 0; row < rows; row++) {
        tracker->labels[row] = NO_CLUSTER;
        tracker->slack[row] = 0;
    }
    memset(tracker->slack + rows, 0, (whole_runs(rows) - rows) * sizeof(float));
}

// The most slack that any row can lose when the centres go to these.
static float greatest_drift(const Tracker *tracker, Matrix centres)
{
    if (centres.rows != tracker->centres.rows)
        return INFINITY;
    double longest = 0;
    double second = 0;
    for (size_t centre = 0; centre < centres.rows; centre++) {
        double move = squared_distance(matrix_row(centres, centre),
                                       matrix_row(tracker->centres, centre), centres.columns);
        second = MAX(second, MIN(longest, move));
        longest = MAX(longest, move);
    }
    double drift = (sqrt(longest) + sqrt(second)) * tracker->sketch.scale;
    return (float)((drift + tracker->sketch.underflow) * DRIFT_MARGIN);
}

static uint32_t record_batch(Tracker *tracker, Batch *batch, size_t first)
{
    float *slack = tracker->slack + first;
    uint32_t *labels = tracker->labels + first;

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
        tracker->changes[first + i] = (Change){(uint32_t)first + row, labels[row]};
        labels[row] = batch->nearest[changed[i]];
    }
    return (uint32_t)count;
}

static uint32_t update_block(Tracker *tracker, size_t block, float drift, Batch *batch)
{
    size_t first = block * tracker->block_rows;
    Matrix points = matrix_slice_at_most(tracker->points, first, tracker->block_rows);
    SIMD_PICK(sketch_kernels)->spend(tracker->slack + first, whole_runs(points.rows), drift, batch);
    while (batch->count > 0 && batch->rows[batch->count - 1] >= points.rows)
        batch->count--;
    batch_measure(batch, &tracker->sketch, points);
    return record_batch(tracker, batch, first);
}

void tracker_update(Tracker *tracker, Matrix centres, const Job *job)
{
    float drift = greatest_drift(tracker, centres);
    tracker->was_reset = tracker->centres.rows == 0;
    matrix_copy(&tracker->centres, centres);
    sketch_set_centres(&tracker->sketch, tracker->centres);

    size_t moved = 0;
#pragma omp parallel reduction(+ : moved) if (sketch_wants_threads(tracker->points, centres.rows))
    {
        g_autofree Batch *batch = batch_new(centres.columns);
        // Dealt in turn, since in sorted data the doubtful rows lie together.
#pragma omp for schedule(static, tracker->hand_blocks) nowait
        for (size_t block = 0; block < tracker->block_count; block++) {
            uint32_t count = job_cancelled(job) ? 0 : update_block(tracker, block, drift, batch);
            tracker->change_counts[block] = count;
            moved += count;
        }
    }
    tracker->moved = moved;
}

void tracker_list_all(Tracker *tracker)
{
    size_t rows = tracker->points.rows;
#pragma omp parallel for schedule(static) if (pass_wants_threads(matrix_size(tracker->points)))
    for (size_t first = 0; first < rows; first += tracker->block_rows) {
        size_t end = MIN(first + tracker->block_rows, rows);
        tracker->change_counts[first / tracker->block_rows] = (uint32_t)(end - first);
        for (size_t row = first; row < end; row++)
            tracker->changes[row] = (Change){(uint32_t)row, NO_CLUSTER};
    }
}
