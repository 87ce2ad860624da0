#include "space/map/tsne.h"

#include "util/vector.h"

enum {
    LEAF_PARTS = LEAF_ROWS / FLOAT_LANES,
    ROWS_AT_ONCE = VECTOR_BYTES == 64 ? 16 : 8, // as the registers allow
    COLUMNS_BETWEEN_CHECKS = 8,
    BOX_COLUMNS = 16, // further ones seldom rule a box out
};

// A node counts as one heavy point once the square of its diagonal is below this share of its
// squared distance (Barnes and Hut, 1986).
static const float FAR_SHARE = 0.7F;

ALWAYS_INLINE Floats load(const float *values)
{
    return *(const Floats *)values;
}

// A query in each lane.
typedef struct {
    const BoxTree *tree;
    const float *leaf; // that they are from; its first query leads the way
    const float *queries;
    size_t each;
    Candidate *heaps;
    Floats limits; // the squared distance on top of each heap
} LeafSearch;

static void replace_farthest(LeafSearch *search, size_t lane, float square, uint32_t row)
{
    Candidate *heap = search->heaps + lane * search->each;
    uint32_t bits = 0;
    memcpy(&bits, &square, sizeof bits);
    Candidate candidate = (Candidate)bits << 32 | row;
    size_t hole = 0;
    for (size_t child = 1; child < search->each; hole = child, child = 2 * child + 1) {
        child += heap[MIN(child + 1, search->each - 1)] > heap[child];
        if (heap[child] <= candidate)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = candidate;
    bits = (uint32_t)(heap[0] >> 32);
    memcpy((float *)&search->limits + lane, &bits, sizeof bits);
}

// A sum of squares only grows, so the rows are given up as soon as none can be near enough.
static void search_rows(LeafSearch *search, const float *rows, const uint32_t *numbers,
                        size_t count)
{
    size_t columns = search->tree->columns;
    Floats sums[ROWS_AT_ONCE] = {0};
    for (size_t column = 0; column < columns;) {
        for (size_t end = MIN(column + COLUMNS_BETWEEN_CHECKS, columns); column < end; column++) {
            Floats queries = load(search->queries + column * LEAF_ROWS);
#pragma GCC unroll 16
            for (size_t row = 0; row < ROWS_AT_ONCE; row++) {
                Floats offset = queries - rows[column * LEAF_ROWS + row];
                sums[row] += offset * offset;
            }
        }
        Floats least = sums[0];
#pragma GCC unroll 16
        for (size_t row = 1; row < ROWS_AT_ONCE; row++)
            least = floats_min(least, sums[row]);
        if (!ints_bits(least < search->limits))
            return;
    }
    float squares[ROWS_AT_ONCE][FLOAT_LANES];
#pragma GCC unroll 16
    for (size_t row = 0; row < ROWS_AT_ONCE; row++)
        *(Floats *)squares[row] = sums[row];
    for (size_t row = 0; row < count; row++)
        for (uint32_t near = ints_bits(load(squares[row]) < search->limits); near; near &= near - 1)
            replace_farthest(search, __builtin_ctz(near), squares[row][__builtin_ctz(near)],
                             numbers[row]);
}

static bool box_is_near(const LeafSearch *search, NodeBox box)
{
    Floats sum = {0};
    for (size_t column = 0; column < MIN(search->tree->columns, BOX_COLUMNS); column++) {
        Floats queries = load(search->queries + column * LEAF_ROWS);
        Floats gap = floats_max(floats_max(box.low[column] - queries, queries - box.high[column]),
                                floats_all(0));
        sum += gap * gap;
    }
    return ints_bits(sum < search->limits);
}

static void search_node(LeafSearch *search, size_t index)
{
    const BoxTree *tree = search->tree;
    BoxNode node = tree->nodes[index];
    if (!box_is_near(search, box_tree_box(tree, index)))
        return;
    if (box_node_is_leaf(node)) {
        for (size_t first = 0; first < node.count; first += ROWS_AT_ONCE)
            search_rows(search, box_tree_leaf(tree, index) + first,
                        tree->order + node.first + first, MIN(node.count - first, ROWS_AT_ONCE));
        return;
    }
    size_t children[] = {index + 1, tree->nodes[index + 1].next};
    bool nearer =
        search->leaf[node.column * LEAF_ROWS] >= box_tree_box(tree, children[1]).low[node.column];
    search_node(search, children[nearer]);
    search_node(search, children[!nearer]);
}

static void search(const BoxTree *tree, const float *queries, size_t each, Candidate *heaps)
{
    static const Candidate infinitely_far = (Candidate)0x7F800000 << 32;
    for (size_t i = 0; i < LEAF_ROWS * each; i++)
        heaps[i] = infinitely_far;
    for (size_t lane = 0; lane < LEAF_ROWS; lane += FLOAT_LANES)
        search_node(&(LeafSearch){tree, queries, queries + lane, each, heaps + lane * each,
                                  floats_all(INFINITY)},
                    0);
}

// The sums of Repulsion, for each lane of a leaf.
typedef struct {
    Floats x[LEAF_PARTS], y[LEAF_PARTS], closeness[LEAF_PARTS];
} Pushes;

ALWAYS_INLINE void add_push(Pushes *pushes, const float *leaf, float x, float y, float count)
{
    for (size_t part = 0; part < LEAF_PARTS; part++) {
        Floats across = load(leaf + part * FLOAT_LANES) - x;
        Floats up = load(leaf + LEAF_ROWS + part * FLOAT_LANES) - y;
        Floats closeness = 1 / (1 + across * across + up * up);
        Floats all = count * closeness;
        pushes->closeness[part] += all;
        pushes->x[part] += all * closeness * across;
        pushes->y[part] += all * closeness * up;
    }
}

// The 1 is that of w, which hardly changes over shorter distances.
ALWAYS_INLINE bool is_far(NodeBox box, NodeBox from)
{
    float diagonal = 0, distance = 1;
    for (size_t axis = 0; axis < MAP_AXES; axis++) {
        float side = box.high[axis] - box.low[axis];
        float nearest = MAX(box.mean[axis], from.low[axis]);
        float gap = box.mean[axis] - MIN(nearest, from.high[axis]);
        diagonal += side * side;
        distance += gap * gap;
    }
    return diagonal < FAR_SHARE * distance;
}

static void find_pushes(const BoxTree *tree, size_t leaf, Repulsion *repulsions)
{
    const float *own = box_tree_leaf(tree, leaf);
    Pushes pushes = {0};
    for (size_t index = 0; index < tree->node_count;) {
        BoxNode node = tree->nodes[index];
        NodeBox box = box_tree_box(tree, index);
        if (is_far(box, box_tree_box(tree, leaf))) {
            add_push(&pushes, own, box.mean[0], box.mean[1], (float)node.count);
            index = node.next;
            continue;
        }
        const float *others = box_tree_leaf(tree, index++);
        for (size_t i = 0; box_node_is_leaf(node) && i < node.count; i++)
            add_push(&pushes, own, others[i], others[LEAF_ROWS + i], 1);
    }
    for (size_t slot = 0; slot < tree->nodes[leaf].count; slot++) {
        size_t part = slot / FLOAT_LANES, lane = slot % FLOAT_LANES;
        repulsions[tree->order[tree->nodes[leaf].first + slot]] = (Repulsion){
            .push = {pushes.x[part][lane], pushes.y[part][lane]},
            .closeness = pushes.closeness[part][lane] - 1, // which was its own
        };
    }
}

// Here the lanes are LEAF_ROWS of one point's neighbours at a time.
static void find_pull(const Affinities *affinities, const float *places, size_t row, float *pull)
{
    Floats sums[MAP_AXES][LEAF_PARTS] = {0};
    for (size_t at = affinities->starts[row]; at < affinities->starts[row + 1];)
        for (size_t part = 0; part < LEAF_PARTS; part++, at += FLOAT_LANES) {
            Floats across, up;
            floats_load_pairs(places, affinities->others + at, &across, &up);
            across = places[row * MAP_AXES] - across;
            up = places[row * MAP_AXES + 1] - up;
            Floats strength = load(affinities->weights + at) / (1 + across * across + up * up);
            sums[0][part] += strength * across;
            sums[1][part] += strength * up;
        }
    for (size_t axis = 0; axis < MAP_AXES; axis++) {
        float lanes[LEAF_ROWS];
        memcpy(lanes, sums[axis], sizeof lanes);
#pragma GCC unroll 4
        for (size_t half = LEAF_ROWS / 2; half > 0; half /= 2)
            for (size_t lane = 0; lane < half; lane++)
                lanes[lane] += lanes[half + lane];
        pull[axis] = lanes[0];
    }
}

const MapKernels SIMD_NAME(map_kernels) = {search, find_pushes, find_pull};
