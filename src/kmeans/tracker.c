#include "kmeans/tracker.h"

#include "kmeans/sketch_kernel.h"
#include "util/blocks.h"
#include "util/memory.h"

#include <math.h>

static const double DRIFT_MARGIN = 1 + 0x1p-20; // covers the rounding of the drift itself

static size_t whole_runs(size_t rows)
{
    return round_up_to_blocks(rows, SLACK_RUN);
}

bool tracker_init(Tracker *tracker, Matrix points, Matrix centres, size_t capacity, GError **error)
{
    *tracker = (Tracker){.points = points, .block_rows = sketch_block_rows(centres)};
    if (!(tracker->slack = memory_new(float, whole_runs(points.rows), error)) ||
        !(tracker->labels = memory_new(uint32_t, points.rows, error))) {
        tracker_clear(tracker);
        return false;
    }
    tracker->centres = matrix_new(capacity, points.columns);
    // A listener keeps sums for each hand and centre, which should not dwarf the rows.
    size_t hands = CLAMP(2 * points.rows / capacity, 2, MOST_HANDS);
    tracker->hand_rows = round_up_to_blocks(blocks_needed(points.rows, hands), tracker->block_rows);
    sketch_init(&tracker->sketch, points, centres, capacity);
    tracker_reset(tracker);
    return true;
}

void tracker_clear(Tracker *tracker)
{
    memory_free(tracker->slack);
    memory_free(tracker->labels);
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

static size_t record_batch(Tracker *tracker, Batch *batch, size_t first, Change *changes)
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
        changes[i] = (Change){(uint32_t)first + row, labels[row]};
        labels[row] = batch->nearest[changed[i]];
    }
    return count;
}

// One thread's part in an update.
typedef struct {
    Tracker *tracker;
    Listener listener;
    float drift;
    Batch *batch;
    Change *changes;
} Pass;

// Returns how many rows changed.
static size_t update_block(const Pass *pass, size_t first)
{
    Tracker *tracker = pass->tracker;
    Batch *batch = pass->batch;
    Matrix points = matrix_slice_at_most(tracker->points, first, tracker->block_rows);
    SIMD_PICK(sketch_kernels)
        ->spend(tracker->slack + first, whole_runs(points.rows), pass->drift, batch);
    while (batch->count > 0 && batch->rows[batch->count - 1] >= points.rows)
        batch->count--;
    batch_measure(batch, &tracker->sketch, points);
    size_t moved = record_batch(tracker, batch, first, pass->changes);

    size_t told = pass->listener.wants_all ? points.rows : moved;
    for (size_t i = 0; pass->listener.wants_all && i < told; i++)
        pass->changes[i] = (Change){(uint32_t)(first + i), NO_CLUSTER};
    if (told > 0)
        pass->listener.hear(pass->listener.context, first / tracker->hand_rows, pass->changes, told,
                            tracker->labels);
    return moved;
}

void tracker_update(Tracker *tracker, Matrix centres, Listener listener, const Job *job)
{
    float drift = greatest_drift(tracker, centres);
    matrix_copy(&tracker->centres, centres);
    sketch_set_centres(&tracker->sketch, tracker->centres);

    size_t moved = 0;
    size_t block_rows = tracker->block_rows;
#pragma omp parallel reduction(+ : moved) if (sketch_wants_threads(tracker->points, centres.rows))
    {
        g_autofree Batch *batch = batch_new(centres.columns);
        g_autofree Change *changes = g_new(Change, block_rows);
        Pass pass = {tracker, listener, drift, batch, changes};
        // Hands are dealt in turn, since in sorted data the doubtful rows lie together.
#pragma omp for schedule(static, tracker->hand_rows / block_rows) nowait
        for (size_t first = 0; first < tracker->points.rows; first += block_rows)
            moved += job_cancelled(job) ? 0 : update_block(&pass, first);
    }
    tracker->moved = moved;
}
