// Each lane adds its squares in squared_distance's order. Rounding keeps the order of numbers, so a
// box's gap is never above that of a row inside it, and no margin is needed.
#include "method/neighbours/kd_search.h"

#include "util/vector.h"

// TOGETHER rows are measured at once, so that eight sums hide the time that each addition takes.
enum { VECTORS = KD_PACKET / DOUBLE_LANES, TOGETHER = 8 / VECTORS, DEEPEST = 32 };

// A mask of doubles gives ints_bits two bits for each lane. These are the lower ones.
static const uint32_t LANE_BITS = 0x55555555;

// A number for each query.
typedef struct {
    Doubles part[VECTORS];
} __attribute__((may_alias)) Lanes;

typedef void LeafVisitor(void *state, KdPacket *packet, size_t first_slot, Lanes *gaps);

ALWAYS_INLINE Lanes *lanes_at(double *values)
{
    return (Lanes *)values;
}

ALWAYS_INLINE double lane_value(const Lanes *lanes, size_t lane)
{
    return ((const double *)lanes)[lane];
}

ALWAYS_INLINE uint32_t lanes_within(const Lanes *gaps, const Lanes *limits)
{
    uint32_t bits = 0;
    for (int part = 0; part < VECTORS; part++)
        bits |= ints_bits((Ints)(gaps->part[part] <= limits->part[part])) << (part * FLOAT_LANES);
    return bits & LANE_BITS;
}

ALWAYS_INLINE size_t take_lane(uint32_t *bits)
{
    size_t lane = (size_t)__builtin_ctz(*bits) / 2;
    *bits &= *bits - 1;
    return lane;
}

// Puts a slot or a node out of reach of the queries that shun its tag.
ALWAYS_INLINE void shun(Lanes *gaps, KdPacket *packet, uint32_t tag)
{
    for (int part = 0; part < VECTORS; part++) {
        Longs same = lanes_at(packet->tags)->part[part] == doubles_all(tag);
        gaps->part[part] = doubles_select(same, doubles_all(INFINITY), gaps->part[part]);
    }
}

ALWAYS_INLINE Lanes gaps_to_box(const KdTree *tree, const uint32_t *tags, KdPacket *packet,
                                size_t node, size_t columns)
{
    const double *box = tree->boxes.values + 2 * columns * node;
    Lanes gaps = {0};
    for (size_t i = 0; i < columns; i++) {
        for (int part = 0; part < VECTORS; part++) {
            Doubles value = lanes_at(packet->values)[i].part[part];
            Doubles raised = doubles_max(value, doubles_all(box[i]));
            Doubles offset = value - doubles_min(raised, doubles_all(box[columns + i]));
            gaps.part[part] += offset * offset;
        }
    }
    if (tags)
        shun(&gaps, packet, tags[node]);
    return gaps;
}

ALWAYS_INLINE void gaps_to_rows(const double *rows, KdPacket *packet, Lanes *gaps, size_t columns)
{
    Doubles sums[TOGETHER][VECTORS] = {0};
    for (size_t i = 0; i < columns; i++) {
#pragma GCC unroll 8
        for (int row = 0; row < TOGETHER; row++) {
            for (int part = 0; part < VECTORS; part++) {
                Doubles offset = lanes_at(packet->values)[i].part[part] - rows[row * columns + i];
                sums[row][part] += offset * offset;
            }
        }
    }
#pragma GCC unroll 8
    for (int row = 0; row < TOGETHER; row++)
        for (int part = 0; part < VECTORS; part++)
            gaps[row].part[part] = sums[row][part];
}

ALWAYS_INLINE bool any_within(const Lanes *gaps, const Lanes *limits)
{
    Lanes least = gaps[0];
    for (size_t i = 1; i < KD_LEAF; i++)
        for (int part = 0; part < VECTORS; part++)
            least.part[part] = doubles_min(least.part[part], gaps[i].part[part]);
    return lanes_within(&least, limits);
}

// Visits each leaf that is within some query's limit, the nearer of two children first.
ALWAYS_INLINE void descend(const KdTree *tree, const uint32_t *tags, KdPacket *packet,
                           LeafVisitor *visit, void *state, size_t columns)
{
    const Lanes *limits = lanes_at(packet->limits);
    size_t waiting[DEEPEST] = {1};
    Lanes waiting_gaps[DEEPEST];
    waiting_gaps[0] = gaps_to_box(tree, tags, packet, 1, columns);
    for (size_t depth = 1; depth-- > 0;) {
        size_t node = waiting[depth];
        uint32_t near = lanes_within(&waiting_gaps[depth], limits);
        while (near && node < tree->first_leaf) {
            Lanes left = gaps_to_box(tree, tags, packet, 2 * node, columns);
            Lanes right = gaps_to_box(tree, tags, packet, 2 * node + 1, columns);
            uint32_t near_left = lanes_within(&left, limits);
            uint32_t near_right = lanes_within(&right, limits);
            near = near_left | near_right;
            uint32_t votes = near & lanes_within(&left, &right);
            bool go_right = 2 * __builtin_popcount(votes) < __builtin_popcount(near);
            for (int part = 0; part < VECTORS; part++)
                waiting_gaps[depth].part[part] = go_right ? left.part[part] : right.part[part];
            node = 2 * node + go_right;
            waiting[depth] = node ^ 1;
            depth += near_left && near_right;
        }
        if (near) {
            size_t first = (node - tree->first_leaf) * KD_LEAF;
            Lanes gaps[KD_LEAF];
            for (size_t i = 0; i < KD_LEAF; i += TOGETHER)
                gaps_to_rows(tree->points.values + (first + i) * columns, packet, gaps + i,
                             columns);
            if (any_within(gaps, limits))
                visit(state, packet, first, gaps);
        }
    }
}

ALWAYS_INLINE void search_tree(const KdTree *tree, const uint32_t *tags, KdPacket *packet,
                               LeafVisitor *visit, void *state)
{
    if (packet->columns == 2)
        descend(tree, tags, packet, visit, state, 2);
    else if (packet->columns == 3)
        descend(tree, tags, packet, visit, state, 3);
    else
        descend(tree, tags, packet, visit, state, packet->columns);
}

static void offer(const KdSearch *search, KdPacket *packet, size_t lane, uint32_t slot, double gap)
{
    uint32_t rival = packet->found[lane];
    if (gap < packet->limits[lane] || rival == KD_NONE ||
        search->prefers(search->context, packet->ids[lane], slot, rival)) {
        packet->limits[lane] = gap;
        packet->found[lane] = slot;
    }
}

static void visit_for_nearest(void *state, KdPacket *packet, size_t first, Lanes *gaps)
{
    const KdSearch *search = state;
    size_t count = MIN(KD_LEAF, search->tree->points.rows - first);
    for (size_t i = 0; i < count && search->floors; i++)
        for (int part = 0; part < VECTORS; part++)
            gaps[i].part[part] =
                doubles_max(doubles_max(gaps[i].part[part], lanes_at(packet->floors)->part[part]),
                            doubles_all(search->floors[first + i]));

    Lanes least = *lanes_at(packet->limits);
    for (size_t i = 0; i < KD_LEAF; i++) {
        shun(&gaps[i], packet, search->tags.slots[first + i]);
        for (int part = 0; part < VECTORS; part++)
            least.part[part] = doubles_min(least.part[part], gaps[i].part[part]);
    }
    uint32_t lanes[KD_LEAF];
    uint32_t wanted = 0;
    for (size_t i = 0; i < KD_LEAF; i++) {
        lanes[i] = lanes_within(&gaps[i], &least);
        wanted |= (uint32_t)(lanes[i] != 0) << i;
    }
    while (wanted) {
        size_t i = (size_t)__builtin_ctz(wanted);
        size_t lane = take_lane(&lanes[i]);
        wanted &= wanted - (lanes[i] == 0);
        offer(search, packet, lane, (uint32_t)(first + i), lane_value(&least, lane));
    }
}

static void nearest(const KdSearch *search, KdPacket *packet)
{
    KdSearch state = *search;
    search_tree(search->tree, search->tags.nodes, packet, visit_for_nearest, &state);
}

typedef struct {
    const KdTree *tree;
    KdTags tags;
    uint32_t *taken;
    size_t count;
} Taking;

static void visit_to_take(void *state, KdPacket *packet, size_t first, Lanes *gaps)
{
    Taking *taking = state;
    uint32_t tag = (uint32_t)packet->tags[0];
    uint32_t wanted = 0;
    for (size_t i = 0; i < KD_LEAF; i++) {
        bool near = lanes_within(&gaps[i], lanes_at(packet->limits));
        wanted |= (uint32_t)(near & (taking->tags.slots[first + i] != tag)) << i;
    }
    if (!wanted)
        return;
    for (; wanted; wanted &= wanted - 1) {
        size_t slot = first + (size_t)__builtin_ctz(wanted);
        taking->tags.slots[slot] = tag;
        taking->taken[taking->count++] = (uint32_t)slot;
    }
    kd_tags_update_leaf(taking->tags, taking->tree, first / KD_LEAF);
}

static size_t take(const KdTree *tree, KdTags tags, KdPacket *packet, uint32_t *taken)
{
    Taking taking = {.tree = tree, .tags = tags, .taken = taken};
    search_tree(tree, tags.nodes, packet, visit_to_take, &taking);
    return taking.count;
}

// Each query's least gaps so far.
typedef struct {
    const KdTree *tree;
    size_t k;
    Lanes *sorted;
    Keyed *pools;
    size_t pooled[KD_PACKET];
} LeastGaps;

static void visit_to_sort(void *state, KdPacket *packet, size_t first, Lanes *gaps)
{
    const LeastGaps *ranking = state;
    size_t k = ranking->k;
    Lanes *sorted = ranking->sorted;
    uint32_t wanted = 0;
    for (size_t i = 0; i < KD_LEAF; i++)
        wanted |= (uint32_t)(lanes_within(&gaps[i], lanes_at(packet->limits)) != 0) << i;
    for (; wanted; wanted &= wanted - 1) {
        size_t i = (size_t)__builtin_ctz(wanted);
        Lanes gap = gaps[i];
        for (size_t copy = MIN(ranking->tree->copies[first + i], k); copy > 0; copy--) {
            for (size_t place = k; place > 0; place--)
                for (int part = 0; part < VECTORS; part++)
                    sorted[place].part[part] =
                        doubles_min(sorted[place].part[part],
                                    doubles_max(sorted[place - 1].part[part], gap.part[part]));
        }
    }
    *lanes_at(packet->limits) = sorted[k];
}

static void thin_pool(LeastGaps *ranking, KdPacket *packet, size_t lane)
{
    Keyed *pool = ranking->pools + 2 * ranking->k * lane;
    packet->limits[lane] = keyed_select(pool, ranking->pooled[lane], ranking->k - 1);
    ranking->pooled[lane] = ranking->k;
}

static void visit_to_pool(void *state, KdPacket *packet, size_t first, Lanes *gaps)
{
    LeastGaps *ranking = state;
    size_t k = ranking->k;
    for (size_t i = 0; i < KD_LEAF; i++) {
        for (uint32_t lanes = lanes_within(&gaps[i], lanes_at(packet->limits)); lanes;) {
            size_t lane = take_lane(&lanes);
            for (size_t copy = MIN(ranking->tree->copies[first + i], k); copy > 0; copy--) {
                ranking->pools[2 * k * lane + ranking->pooled[lane]++] =
                    (Keyed){.value = lane_value(&gaps[i], lane)};
                if (ranking->pooled[lane] == 2 * k)
                    thin_pool(ranking, packet, lane);
            }
        }
    }
}

static void kth(const KdTree *tree, KdPacket *packet, size_t k, Keyed *room)
{
    _Alignas(VECTOR_BYTES) Lanes sorted[1 + KD_SORTED_GAPS]; // the first stays 0
    LeastGaps ranking = {.tree = tree, .k = k, .sorted = sorted, .pools = room};
    for (size_t place = 0; !room && place <= k; place++)
        sorted[place] = place > 0 ? *lanes_at(packet->limits) : (Lanes){0};
    search_tree(tree, NULL, packet, room ? visit_to_pool : visit_to_sort, &ranking);
    for (size_t lane = 0; room && lane < packet->count; lane++)
        thin_pool(&ranking, packet, lane);
}

const KdKernels SIMD_NAME(kd_kernels) = {.nearest = nearest, .take = take, .kth = kth};
