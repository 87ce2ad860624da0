#include "space/map/tsne.h"

#include "util/blocks.h"
#include "util/keyed.h"

// The spread of a node's columns is judged from about so many of its rows.
enum { SPREAD_ROWS = 32 };

static float coordinate(const BoxTree *tree, size_t row, size_t column)
{
    return tree->points[row * tree->columns + column];
}

static uint32_t widest_column(const BoxTree *tree, const Keyed *rows, size_t count)
{
    size_t stride = MAX(count / SPREAD_ROWS, 1);
    uint32_t widest = 0;
    float most = 0;
    for (uint32_t column = 0; column < tree->columns; column++) {
        float spread = 0;
        for (size_t i = 0; i < count / 2; i += stride)
            spread += fabsf(coordinate(tree, rows[i].index, column) -
                            coordinate(tree, rows[count - 1 - i].index, column));
        if (spread > most) {
            most = spread;
            widest = column;
        }
    }
    return widest;
}

static void split_node(BoxTree *tree, uint32_t node, Keyed *slots, uint32_t first, uint32_t count)
{
    uint32_t leaves = (uint32_t)blocks_needed(count, LEAF_ROWS);
    tree->nodes[node] = (BoxNode){first, count, .next = node + 2 * leaves - 1};
    if (leaves == 1)
        return;
    Keyed *own = slots + first;
    uint32_t column = tree->nodes[node].column = widest_column(tree, own, count);
    for (size_t i = 0; i < count; i++)
        own[i].value = coordinate(tree, own[i].index, column);
    uint32_t half = leaves / 2 * LEAF_ROWS;
    keyed_select(own, count, half);
    split_node(tree, node + 1, slots, first, half);
    split_node(tree, tree->nodes[node + 1].next, slots, first + half, count - half);
}

void box_tree_split(BoxTree *tree)
{
    g_autofree Keyed *slots = g_new(Keyed, tree->rows);
    for (uint32_t row = 0; row < tree->rows; row++)
        slots[row].index = row;
    split_node(tree, 0, slots, 0, (uint32_t)tree->rows);
    for (size_t slot = 0; slot < tree->rows; slot++)
        tree->order[slot] = slots[slot].index;
}

static void fit_leaf(BoxTree *tree, size_t leaf)
{
    BoxNode node = tree->nodes[leaf];
    NodeBox box = box_tree_box(tree, leaf);
    for (size_t column = 0; column < tree->columns; column++) {
        float *lanes = box_tree_leaf(tree, leaf) + column * LEAF_ROWS;
        float low = INFINITY, high = -INFINITY, sum = 0;
        for (uint32_t lane = 0; lane < LEAF_ROWS; lane++) {
            size_t slot = node.first + MIN(lane, node.count - 1);
            float value = lanes[lane] = coordinate(tree, tree->order[slot], column);
            low = MIN(low, value);
            high = MAX(high, value);
            sum += lane < node.count ? value : 0;
        }
        box.low[column] = low;
        box.high[column] = high;
        box.mean[column] = sum / (float)node.count;
    }
}

static void fit_parent(BoxTree *tree, size_t node)
{
    NodeBox box = box_tree_box(tree, node);
    NodeBox a = box_tree_box(tree, node + 1);
    NodeBox b = box_tree_box(tree, tree->nodes[node + 1].next);
    float share = (float)tree->nodes[node + 1].count / (float)tree->nodes[node].count;
    for (size_t column = 0; column < tree->columns; column++) {
        box.low[column] = MIN(a.low[column], b.low[column]);
        box.high[column] = MAX(a.high[column], b.high[column]);
        box.mean[column] = share * a.mean[column] + (1 - share) * b.mean[column];
    }
}

void box_tree_fit(BoxTree *tree)
{
    for (size_t node = tree->node_count; node-- > 0;)
        (box_node_is_leaf(tree->nodes[node]) ? fit_leaf : fit_parent)(tree, node);
}

BoxTree box_tree_new(const float *points, size_t rows, size_t columns)
{
    size_t leaves = blocks_needed(rows, LEAF_ROWS);
    BoxTree tree = {points, rows, columns, .node_count = 2 * leaves - 1};
    tree.nodes = g_new(BoxNode, tree.node_count);
    tree.order = g_new(uint32_t, rows);
    tree.leaves = g_new(float, leaves *LEAF_ROWS *columns);
    tree.boxes = g_new(float, 3 * tree.node_count * columns);
    box_tree_split(&tree);
    box_tree_fit(&tree);
    return tree;
}

void box_tree_clear(BoxTree *tree)
{
    g_free(tree->nodes);
    g_free(tree->order);
    g_free(tree->leaves);
    g_free(tree->boxes);
}
