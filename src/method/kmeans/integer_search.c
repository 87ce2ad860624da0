// Finds rows' nearest centres with the integer filter: first in each row's own group, then in the
// groups whose bounds do not rule them out, and last among the close calls.
#include "method/kmeans/integer_filter_kernel.h"

static const float BELOW = 1 - 0x1p-21F; // so that rounding never raises a lower bound
static const double TIE = 1e-10;         // far more than the order of a sum can change it

// What a block's rows have of one group.
typedef struct {
    GroupSquares found[INTEGER_BLOCK];
    uint32_t leasts[INTEGER_BLOCK]; // UINT32_MAX where it has not been measured
    uint16_t queue[INTEGER_BLOCK + ROWS_AT_ONCE];
    size_t queued;
    float drift; // rounded up
} Group;

typedef struct {
    IntegerFilter *filter;
    const IntegerKernels *kernels;
    size_t first;
    Group *groups;
} Block;

void *integer_filter_scratch(const IntegerFilter *filter)
{
    return g_new(Group, filter->groups);
}

static float *lowers_of(const Block *block, size_t row)
{
    return block->filter->lowers + (block->first + row) * block->filter->groups;
}

// The true distance from the row to a centre whose square is this, at least.
static float at_least(const Block *block, size_t row, uint32_t square)
{
    const IntegerFilter *filter = block->filter;
    return sqrtf((float)square) - filter->row_roundings[block->first + row].error -
           filter->centre_error;
}

// The true distance from the row to the nearest centre of a measured group, at most.
static float at_most(const Block *block, size_t row, size_t group)
{
    const Group *measured = &block->groups[group];
    size_t slot = 0;
    while (measured->found[row].squares[slot] != measured->leasts[row])
        slot++;
    Rounding own = block->filter->row_roundings[block->first + row];
    Rounding centre = block->filter->slot_roundings[group * GROUP + slot];
    return (sqrtf((float)measured->leasts[row]) + own.error + own.excess + centre.error +
            centre.excess) /
           BELOW;
}

// The true distance from the row to any centre of the group, at least.
static float group_lower(const Block *block, size_t row, size_t group)
{
    return lowers_of(block, row)[group] * BELOW - block->groups[group].drift;
}

static void measure_queues(const Block *block)
{
    for (size_t index = 0; index < block->filter->groups; index++) {
        Group *group = &block->groups[index];
        for (size_t i = 0; group->queued > 0 && i < ROWS_AT_ONCE; i++)
            group->queue[group->queued + i] = group->queue[group->queued - 1];
        block->kernels->measure(block->filter, index, block->first, group->queue, group->queued,
                                group->found, group->leasts);
        float drift = (float)block->filter->drifts[index] * BELOW;
        for (const uint16_t *row = group->queue; row < group->queue + group->queued; row++)
            lowers_of(block, *row)[index] = at_least(block, *row, group->leasts[*row]) + drift;
        group->queued = 0;
    }
}

static void enqueue(Group *group, size_t row, bool wanted)
{
    group->queue[group->queued] = (uint16_t)row;
    group->queued += wanted;
}

// The nearest centre so far, and how near any other can be.
typedef struct {
    uint32_t nearest;
    double least; // its squared distance, once two centres have had to be compared
    float other;
} Choice;

static void compare(const Block *block, size_t row, Choice *choice, uint32_t centre)
{
    Matrix centres = block->filter->frame->centres;
    const double *point = matrix_row(block->filter->points, block->first + row);
    const double *held = matrix_row(centres, choice->nearest);
    const double *rival = matrix_row(centres, centre);
    if (isnan(choice->least))
        choice->least = block->kernels->estimate(point, held, centres.columns);
    double square = block->kernels->estimate(point, rival, centres.columns);
    double lead = choice->least - square;
    if (fabs(lead) <= TIE * square + DBL_MIN / DBL_EPSILON)
        lead = squared_distance(point, held, centres.columns) -
               squared_distance(point, rival, centres.columns);
    choice->other = fminf(choice->other,
                          (float)(sqrt(MAX(square, choice->least)) * block->filter->scale) * BELOW);
    choice->least = MIN(square, choice->least);
    if (lead > 0 || (lead == 0 && centre < choice->nearest))
        choice->nearest = centre;
}

// Weighs each centre of a measured group that could be within `upper`.
static void choose_in_group(const Block *block, size_t row, size_t group, float upper,
                            Choice *choice)
{
    const IntegerFilter *filter = block->filter;
    size_t count = MIN(GROUP, filter->frame->centres.rows - group * GROUP);
    const uint32_t *squares = block->groups[group].found[row].squares;
    float reach = upper - at_least(block, row, 0);
    uint32_t farthest = (uint32_t)MIN((double)reach * reach, UINT32_MAX);
    uint32_t beyond = UINT32_MAX;
    for (size_t slot = 0; slot < count; slot++) {
        uint32_t centre = filter->centres[group * GROUP + slot];
        if (squares[slot] > farthest)
            beyond = MIN(beyond, squares[slot]);
        else if (choice->nearest == UINT32_MAX)
            choice->nearest = centre;
        else
            compare(block, row, choice, centre);
    }
    if (beyond < UINT32_MAX)
        choice->other = fminf(choice->other, at_least(block, row, beyond));
}

// Sets the row's nearest centre, and returns its gap.
static float choose(const Block *block, size_t row, uint32_t *nearest)
{
    const IntegerFilter *filter = block->filter;
    size_t best = 0;
    for (size_t group = 1; group < filter->groups; group++)
        best = block->groups[group].leasts[row] < block->groups[best].leasts[row] ? group : best;
    float upper = at_most(block, row, best);
    Choice choice = {.nearest = UINT32_MAX, .least = NAN, .other = FLT_MAX};
    for (size_t group = 0; group < filter->groups; group++) {
        uint32_t least = block->groups[group].leasts[row];
        float lower =
            least < UINT32_MAX ? at_least(block, row, least) : group_lower(block, row, group);
        if (least < UINT32_MAX && lower <= upper)
            choose_in_group(block, row, group, upper, &choice);
        else
            choice.other = MIN(choice.other, lower);
    }
    *nearest = choice.nearest;
    double own = isnan(choice.least) ? upper : sqrt(choice.least) * filter->scale / BELOW;
    return (float)((choice.other - own) / filter->scale * filter->frame->scale) * BELOW;
}

void integer_filter_measure(IntegerFilter *filter, Batch *batch, size_t first,
                            const uint32_t *labels, void *scratch)
{
    Block block = {
        .filter = filter, .kernels = SIMD_PICK(integer_kernels), .first = first, .groups = scratch};
    for (size_t group = 0; group < filter->groups; group++) {
        block.groups[group].queued = 0;
        block.groups[group].drift = (float)filter->drifts[group] / BELOW;
        memset(block.groups[group].leasts, 0xFF, sizeof block.groups[group].leasts);
    }
    const uint32_t *end = batch->rows + batch->count;
    for (const uint32_t *row = batch->rows; row < end; row++) {
        Rounding *rounding = &filter->row_roundings[first + *row];
        if (rounding->error == 0)
            *rounding = block.kernels->round(filter, matrix_row(filter->points, first + *row),
                                             filter->rows + (first + *row) * 2 * filter->pairs);
        enqueue(&block.groups[filter->regrouped ? 0 : filter->slots[labels[*row]] / GROUP], *row,
                true);
    }
    measure_queues(&block);
    for (const uint32_t *row = batch->rows; row < end; row++) {
        size_t own = filter->regrouped ? 0 : filter->slots[labels[*row]] / GROUP;
        float upper = at_most(&block, *row, own);
        for (size_t group = 0; group < filter->groups; group++)
            enqueue(&block.groups[group], *row,
                    group != own &&
                        (filter->regrouped || !(group_lower(&block, *row, group) > upper)));
    }
    measure_queues(&block);
    for (size_t i = 0; i < batch->count; i++)
        batch->gaps[i] = choose(&block, batch->rows[i], &batch->nearest[i]);
}
