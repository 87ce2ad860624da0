// Finds rows' nearest centres with the integer filter: first in each row's own group, then in the
// groups whose bounds do not rule them out, and last among the close calls.
#include "method/nearest/integer_filter.h"

static const double TIE = 1e-10; // far more than the order of a sum can change it

// What a block's rows have of one group.
typedef struct {
    GroupSquares found[INTEGER_BLOCK];
    uint32_t leasts[INTEGER_BLOCK];
    uint16_t queue[INTEGER_BLOCK + 2 * ROWS_AT_ONCE];
    size_t queued;
} GroupQueue;

// What is known of one row.
typedef struct {
    uint32_t own;  // the group that is measured first
    uint32_t best; // the measured group with the least square
    uint32_t least;
    float upper; // after the first
} RowState;

typedef struct {
    IntegerFilter *filter;
    const IntegerKernels *kernels;
    size_t first;
    GroupQueue *groups;
    uint32_t *list; // of groups
    RowState rows[INTEGER_BLOCK];
} Block;

void *integer_filter_scratch(const IntegerFilter *filter)
{
    return g_malloc_n(filter->groups, sizeof(GroupQueue) + sizeof(uint32_t));
}

static float *lowers_of(const Block *block, size_t row)
{
    return block->filter->lowers + (block->first + row) * block->filter->stride;
}

// The true distance from the row to a centre whose square is this, at least.
static float at_least(const Block *block, size_t row, uint32_t square)
{
    const IntegerFilter *filter = block->filter;
    return sqrtf((float)square) - filter->row_roundings[block->first + row].error -
           filter->centre_error;
}

// The true distance from the row to the nearest centre that has been measured, at most.
static float at_most(const Block *block, size_t row)
{
    const IntegerFilter *filter = block->filter;
    RowState progress = block->rows[row];
    const uint32_t *squares = block->groups[progress.best].found[row].squares;
    float excess = filter->row_roundings[block->first + row].excess;
    for (size_t slot = 0; filter->has_excess && slot < GROUP; slot++)
        if (squares[slot] == progress.least)
            excess += filter->slot_roundings[(size_t)progress.best * GROUP + slot].excess;
    return (sqrtf((float)progress.least) - at_least(block, row, 0) + excess) / BELOW;
}

static void measure_queues(Block *block)
{
    for (uint32_t index = 0; index < block->filter->groups; index++) {
        GroupQueue *group = &block->groups[index];
        for (size_t i = 0; group->queued > 0 && i < 2 * ROWS_AT_ONCE; i++)
            group->queue[group->queued + i] = group->queue[group->queued - 1];
        block->kernels->measure(block->filter, index, block->first, group->queue, group->queued,
                                group->found, group->leasts);
        float drift = block->filter->drifts[index];
        for (const uint16_t *row = group->queue; row < group->queue + group->queued; row++) {
            RowState *progress = &block->rows[*row];
            uint32_t least = group->leasts[*row];
            lowers_of(block, *row)[index] = at_least(block, *row, least) + drift;
            progress->best = least < progress->least ? index : progress->best;
            progress->least = MIN(least, progress->least);
        }
        group->queued = 0;
    }
}

static void enqueue(GroupQueue *group, size_t row, bool wanted)
{
    group->queue[group->queued] = (uint16_t)row;
    group->queued += wanted;
}

// The nearest centre so far, and how near any other can be.
typedef struct {
    uint32_t nearest;
    double least; // its squared distance, once two centres have had to be compared
    float other;
} Nearest;

static void compare(const Block *block, size_t row, Nearest *choice, uint32_t centre)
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
    choice->other = MIN(choice->other,
                        (float)(sqrt(MAX(square, choice->least)) * block->filter->scale) * BELOW);
    choice->least = MIN(square, choice->least);
    if (lead > 0 || (lead == 0 && centre < choice->nearest))
        choice->nearest = centre;
}

// Weighs each centre of a measured group that could be within `upper`.
static void choose_in_group(const Block *block, size_t row, size_t group, float upper,
                            Nearest *choice)
{
    const IntegerFilter *filter = block->filter;
    size_t count = MIN(GROUP, filter->frame->centres.rows - group * GROUP);
    const uint32_t *squares = block->groups[group].found[row].squares;
    float reach = upper - at_least(block, row, 0);
    uint32_t farthest = (uint32_t)MIN((double)reach * reach, UINT32_MAX);
    uint32_t beyond = UINT32_MAX;
    uint32_t close = 0;
    for (size_t slot = 0; slot < count; slot++) {
        close |= (uint32_t)(squares[slot] <= farthest) << slot;
        beyond = MIN(beyond, squares[slot] | -(uint32_t)(squares[slot] <= farthest));
    }
    for (; close; close &= close - 1) {
        uint32_t centre = filter->centres[group * GROUP + (size_t)__builtin_ctz(close)];
        if (choice->nearest == UINT32_MAX)
            choice->nearest = centre;
        else
            compare(block, row, choice, centre);
    }
    if (beyond < UINT32_MAX)
        choice->other = MIN(choice->other, at_least(block, row, beyond));
}

// Sets the row's nearest centre, and returns its gap.
static float choose(const Block *block, size_t row, uint32_t *nearest)
{
    const IntegerFilter *filter = block->filter;
    // Any group that is within the first upper bound has been measured.
    float upper = MIN(at_most(block, row), block->rows[row].upper);
    Nearest choice = {.nearest = UINT32_MAX, .least = NAN};
    const uint32_t *end = block->kernels->groups_within(filter, lowers_of(block, row), upper,
                                                        block->list, &choice.other);
    for (const uint32_t *group = block->list; group < end; group++)
        choose_in_group(block, row, *group, upper, &choice);
    *nearest = choice.nearest;
    double own = isnan(choice.least) ? upper : sqrt(choice.least) * filter->scale / BELOW;
    return (float)((choice.other - own) / filter->scale * filter->frame->scale) * BELOW;
}

static void begin_row(Block *block, size_t row, uint32_t label)
{
    IntegerFilter *filter = block->filter;
    size_t index = block->first + row;
    if (filter->row_roundings[index].error == 0)
        filter->row_roundings[index] = block->kernels->round(
            filter, matrix_row(filter->points, index), filter->rows + index * 2 * filter->pairs);
    if (filter->regrouped)
        memset(lowers_of(block, row), 0, filter->stride * sizeof(float));
    block->rows[row] = (RowState){.own = filter->regrouped ? 0 : filter->slots[label] / GROUP,
                                  .least = UINT32_MAX};
    enqueue(&block->groups[block->rows[row].own], row, true);
}

static void enqueue_rivals(Block *block, size_t row)
{
    RowState *progress = &block->rows[row];
    progress->upper = at_most(block, row);
    float beyond = 0;
    const uint32_t *end = block->kernels->groups_within(block->filter, lowers_of(block, row),
                                                        progress->upper, block->list, &beyond);
    for (const uint32_t *group = block->list; group < end; group++)
        enqueue(&block->groups[*group], row, *group != progress->own);
}

void integer_filter_measure(IntegerFilter *filter, Batch *batch, size_t first,
                            const uint32_t *labels, void *scratch)
{
    Block block = {
        .filter = filter,
        .kernels = SIMD_PICK(integer_kernels),
        .first = first,
        .groups = scratch,
        .list = (uint32_t *)((GroupQueue *)scratch + filter->groups),
    };
    for (size_t group = 0; group < filter->groups; group++)
        block.groups[group].queued = 0;
    for (size_t i = 0; i < batch->count; i++)
        begin_row(&block, batch->rows[i], labels[batch->rows[i]]);
    measure_queues(&block);
    for (size_t i = 0; i < batch->count; i++)
        enqueue_rivals(&block, batch->rows[i]);
    measure_queues(&block);
    for (size_t i = 0; i < batch->count; i++)
        batch->gaps[i] = choose(&block, batch->rows[i], &batch->nearest[i]);
}
