// Setting the filter up, and keeping its centres. integer_search.c measures rows with it.
#include "method/nearest/integer_filter.h"

#include "util/blocks.h"
#include "util/keyed.h"
#include "util/memory.h"

enum { SAMPLE_ROWS = 64, TYPICAL_OF_SAMPLE = 56 };

static const double ROOM = 1.4;              // beyond a typical long row, for those that are longer
static const double LEAST_LENGTH = 0x1p-400; // below it, squares may underflow
static const uint32_t EMPTY_SLOT = 4 * 29200U * 29200U; // farther than any centre within REACH

// Not the longest, since one outlier would leave the other rows few digits.
static double typical_length(const FloatFilter *frame, Matrix points)
{
    Keyed sample[SAMPLE_ROWS] = {0};
    for (size_t i = 0; i < SAMPLE_ROWS; i++)
        sample[i].value = squared_distance(matrix_row(points, i * points.rows / SAMPLE_ROWS),
                                           frame->origin, points.columns);
    return sqrt(keyed_select(sample, SAMPLE_ROWS, TYPICAL_OF_SAMPLE));
}

IntegerFilter *integer_filter_new(const FloatFilter *frame, Matrix points, size_t capacity)
{
    size_t groups = blocks_needed(capacity, GROUP);
    double length = integer_filter_suits(points, capacity) ? typical_length(frame, points) : 0;
    if (length < LEAST_LENGTH)
        return NULL;
    size_t pairs = blocks_needed(points.columns, 2);
    size_t slots = groups * GROUP;
    size_t stride = round_up_to_blocks(groups, CACHE_LINE / sizeof(float));
    IntegerFilter *filter = g_new(IntegerFilter, 1);
    *filter = (IntegerFilter){
        .frame = frame,
        .points = points,
        .scale = REACH / (ROOM * length),
        .pairs = pairs,
        .rows = memory_new(int16_t, 2 * pairs * points.rows, NULL),
        .row_roundings = g_new0(Rounding, points.rows),
        .lowers = memory_new(float, points.rows *stride, NULL),
        .stride = stride,
        .centres = g_new(uint32_t, slots),
        .slots = g_new(uint32_t, slots),
        .packed = memory_new(uint32_t, slots * pairs, NULL),
        .slot_roundings = g_new(Rounding, slots),
        .drifts = g_new0(float, stride),
    };
    if (!filter->rows || !filter->lowers || !filter->packed)
        g_clear_pointer(&filter, integer_filter_free);
    return filter;
}

void integer_filter_free(IntegerFilter *filter)
{
    memory_free(filter->rows);
    g_free(filter->row_roundings);
    memory_free(filter->lowers);
    g_free(filter->centres);
    g_free(filter->slots);
    memory_free(filter->packed);
    g_free(filter->slot_roundings);
    g_free(filter->drifts);
    g_free(filter);
}

static double separation(Matrix centres, size_t a, size_t b)
{
    return SIMD_PICK(integer_kernels)
        ->estimate(matrix_row(centres, a), matrix_row(centres, b), centres.columns);
}

static size_t farthest_from(Matrix centres, const Keyed *members, size_t count, size_t centre)
{
    Keyed farthest = {.index = members[0].index};
    for (size_t i = 0; i < count; i++) {
        double square = separation(centres, members[i].index, centre);
        if (square > farthest.value)
            farthest = (Keyed){.value = square, .index = members[i].index};
    }
    return farthest.index;
}

// Halves the members across the line between two that are far apart, until each part is a group.
static void order_in_groups(Matrix centres, Keyed *members, size_t count)
{
    if (count <= GROUP)
        return;
    size_t one_end = farthest_from(centres, members, count, members[0].index);
    size_t other_end = farthest_from(centres, members, count, one_end);
    for (size_t i = 0; i < count; i++)
        members[i].value = separation(centres, members[i].index, one_end) -
                           separation(centres, members[i].index, other_end);
    size_t half = blocks_needed(count, GROUP) / 2 * GROUP;
    keyed_select(members, count, half);
    order_in_groups(centres, members, half);
    order_in_groups(centres, members + half, count - half);
}

static void regroup(IntegerFilter *filter, Matrix centres)
{
    g_autofree Keyed *members = g_new0(Keyed, centres.rows);
    for (uint32_t centre = 0; centre < centres.rows; centre++)
        members[centre].index = centre;
    order_in_groups(centres, members, centres.rows);
    filter->groups = blocks_needed(centres.rows, GROUP);
    memset(filter->drifts, 0, filter->groups * sizeof *filter->drifts);
    memset(filter->packed, 0, filter->groups * GROUP * filter->pairs * sizeof *filter->packed);
    for (size_t slot = 0; slot < filter->groups * GROUP; slot++)
        filter->slot_roundings[slot] = (Rounding){.square = EMPTY_SLOT};
    for (uint32_t slot = 0; slot < centres.rows; slot++) {
        filter->centres[slot] = members[slot].index;
        filter->slots[members[slot].index] = slot;
    }
}

// Rounds the group's centres that have moved, and returns the longest move.
static double move_group(IntegerFilter *filter, size_t group, Matrix before, Matrix centres,
                         uint32_t *rounded)
{
    const IntegerKernels *kernels = SIMD_PICK(integer_kernels);
    double longest = 0;
    for (size_t slot = group * GROUP; slot < MIN((group + 1) * GROUP, centres.rows); slot++) {
        const double *centre = matrix_row(centres, filter->centres[slot]);
        if (!filter->regrouped) {
            double move = kernels->estimate(centre, matrix_row(before, filter->centres[slot]),
                                            centres.columns);
            longest = MAX(longest, move);
            if (move == 0)
                continue;
        }
        filter->slot_roundings[slot] = kernels->round(filter, centre, (int16_t *)rounded);
        for (size_t pair = 0; pair < filter->pairs; pair++)
            filter->packed[(group * filter->pairs + pair) * GROUP + slot % GROUP] = rounded[pair];
    }
    return sqrt(longest) * filter->scale;
}

void integer_filter_set_centres(IntegerFilter *filter, Matrix before, Matrix centres)
{
    filter->regrouped = centres.rows != before.rows;
    if (filter->regrouped)
        regroup(filter, centres);
    g_autofree uint32_t *rounded = g_new0(uint32_t, filter->pairs);
    for (size_t group = 0; group < filter->groups; group++) {
        double move = move_group(filter, group, before, centres, rounded);
        if (move > 0)
            filter->drifts[group] = (float)(filter->drifts[group] + move) / BELOW;
    }
    filter->centre_error = 0;
    filter->has_excess = false;
    for (size_t slot = 0; slot < centres.rows; slot++) {
        filter->centre_error = MAX(filter->centre_error, filter->slot_roundings[slot].error);
        filter->has_excess |= filter->slot_roundings[slot].excess > 0;
    }
}
