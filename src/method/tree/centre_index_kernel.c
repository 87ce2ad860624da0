#include "method/tree/centre_index.h"

#include "util/vector.h"

#include <float.h>

enum { VECTORS = BLOCK / FLOAT_LANES };

// Rounding to single precision moves a distance r from a centre c by less than
// e = FLT_EPSILON (|c| + r), and (r + e)^2 <= (1 + 1/m) r^2 + (1 + m) e^2 for any m.
static const float MARGIN = 1024;

// A search, as the filter sees it.
typedef struct {
    LinkSearch *search;
    size_t slot;
    const double *centre;
    float reach;
    float stretch; // a squared distance d may be computed as up to d * stretch + slack
} LinkProbe;

// Squared distances, from the probe to the slots of a block or the boxes of a shelf.
typedef struct {
    Floats part[VECTORS];
    float square; // from the probe to their origin, which decides the slack
} BlockSquares;

ALWAYS_INLINE LinkProbe probe_for(const CentreIndex *index, LinkSearch *search)
{
    size_t slot = index->slot_of[search->seat];
    const Marks *marks = &index->slot_marks[slot / BLOCK];
    return (LinkProbe){
        .search = search,
        .slot = slot,
        .centre = matrix_row(index->forest->centres, search->seat),
        .reach = marks->reach[slot % BLOCK],
        .stretch = 1 + 2 / MARGIN + (float)index->columns * FLT_EPSILON,
    };
}

ALWAYS_INLINE BlockSquares distances_to_slots(const LinkProbe *probe, const double *origin,
                                              const float *centres, size_t columns)
{
    BlockSquares sums = {0};
    for (size_t i = 0; i < columns; i++) {
        float own = (float)(probe->centre[i] - origin[i]);
        sums.square += own * own;
#pragma GCC unroll 16
        for (int part = 0; part < VECTORS; part++) {
            Floats offset = own - ((const Floats *)(centres + i * BLOCK))[part];
            sums.part[part] = floats_multiply_add(offset, offset, sums.part[part]);
        }
    }
    return sums;
}

ALWAYS_INLINE BlockSquares distances_to_boxes(const LinkProbe *probe, const double *origin,
                                              const float *lows, const float *highs, size_t columns)
{
    BlockSquares sums = {0};
    for (size_t i = 0; i < columns; i++) {
        float own = (float)(probe->centre[i] - origin[i]);
        sums.square += own * own;
        Floats value = floats_all(own);
#pragma GCC unroll 16
        for (int part = 0; part < VECTORS; part++) {
            Floats raised = floats_max(value, ((const Floats *)(lows + i * BLOCK))[part]);
            Floats offset = value - floats_min(raised, ((const Floats *)(highs + i * BLOCK))[part]);
            sums.part[part] = floats_multiply_add(offset, offset, sums.part[part]);
        }
    }
    return sums;
}

// A bit for each slot or box that may hold a link as good as the best so far.
ALWAYS_INLINE uint64_t near_enough(const LinkProbe *probe, const BlockSquares *distances,
                                   const Marks *marks)
{
    Floats gap = floats_all((float)probe->search->best.gap * probe->stretch);
    float slack = 2 * MARGIN * FLT_EPSILON * FLT_EPSILON * distances->square + FLT_MIN;
    Floats base = gap * probe->reach + slack;
    uint64_t bits = 0;
#pragma GCC unroll 16
    for (int part = 0; part < VECTORS; part++) {
        Floats limit = floats_multiply_add(gap, ((const Floats *)marks->reach)[part], base);
        bits |= (uint64_t)ints_bits(distances->part[part] <= limit) << (part * FLOAT_LANES);
    }
    return bits;
}

// A bit for each slot or box that holds a cluster older than the one that searches.
ALWAYS_INLINE uint64_t older(const LinkSearch *search, const Marks *marks)
{
    uint64_t bits = 0;
#pragma GCC unroll 16
    for (int part = 0; part < VECTORS; part++) {
        Ints mask = ((const Ints *)marks->node)[part] < search->node;
        bits |= (uint64_t)ints_bits(mask) << (part * FLOAT_LANES);
    }
    return bits;
}

static bool improve(const Forest *forest, LinkSearch *search, uint32_t seat)
{
    double gap = forest_gap(forest, search->seat, seat, search->best.gap, &search->work);
    Link link = link_between(forest->seats[search->seat].node, forest->seats[seat].node, gap);
    if (!link_precedes(link, search->best))
        return false;
    search->best = link;
    return true;
}

// True if it found a better link.
ALWAYS_INLINE bool search_block(const CentreIndex *index, const LinkProbe *probe, size_t block)
{
    const Marks *marks = &index->slot_marks[block];
    const float *centres = index->centres + block * BLOCK * index->columns;
    BlockSquares distances =
        distances_to_slots(probe, matrix_row(index->block_origins, block), centres, index->columns);
    uint64_t slots = near_enough(probe, &distances, marks);
    if (!slots)
        return false;

    bool improved = false;
    for (slots &= older(probe->search, marks); slots;) {
        uint32_t seat = index->seat_at[block * BLOCK + (size_t)__builtin_ctzll(slots)];
        slots &= slots - 1;
        if (improve(index->forest, probe->search, seat)) {
            slots &= near_enough(probe, &distances, marks);
            improved = true;
        }
    }
    return improved;
}

static void search_home(const CentreIndex *index, LinkSearch *search)
{
    LinkProbe probe = probe_for(index, search);
    search_block(index, &probe, probe.slot / BLOCK);
}

static void search_shelf(const CentreIndex *index, LinkSearch *search, size_t shelf,
                         uint64_t blocks)
{
    LinkProbe probe = probe_for(index, search);
    const Marks *marks = &index->box_marks[shelf];
    size_t start = shelf * BLOCK * index->columns;
    BlockSquares distances =
        distances_to_boxes(&probe, matrix_row(index->shelf_origins, shelf), index->lows + start,
                           index->highs + start, index->columns);
    blocks &= near_enough(&probe, &distances, marks) & older(search, marks);
    while (blocks) {
        size_t block = shelf * BLOCK + (size_t)__builtin_ctzll(blocks);
        blocks &= blocks - 1;
        if (block != probe.slot / BLOCK && search_block(index, &probe, block))
            blocks &= near_enough(&probe, &distances, marks);
    }
}

const CentreIndexKernels SIMD_NAME(centre_index_kernels) = {search_home, search_shelf};
