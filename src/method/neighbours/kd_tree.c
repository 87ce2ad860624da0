#include "method/neighbours/kd_tree.h"

#include "util/blocks.h"
#include "util/equal_rows.h"
#include "util/memory.h"

static size_t leaf_count(const KdTree *tree)
{
    return blocks_needed(tree->points.rows, KD_LEAF);
}

static void give_slots(KdTree *tree, Matrix points)
{
    g_autofree uint32_t *set_of = g_new(uint32_t, points.rows);
    size_t slots = tree->points.rows = equal_rows_find(points, set_of, tree->first_rows);
    kd_order_sort(points, tree->first_rows, slots, KD_LEAF);

    g_autofree uint32_t *slot_of_set = g_new(uint32_t, slots);
    for (uint32_t slot = 0; slot < slots; slot++)
        slot_of_set[set_of[tree->first_rows[slot]]] = slot;
    for (size_t row = 0; row < points.rows; row++) {
        tree->slot_of[row] = slot_of_set[set_of[row]];
        tree->copies[tree->slot_of[row]]++;
    }
}

static void fill(double *values, size_t count, double value)
{
    for (size_t i = 0; i < count; i++)
        values[i] = value;
}

// An empty box is infinitely far from everything.
static void empty_box(const KdTree *tree, size_t node)
{
    size_t columns = tree->points.columns;
    fill(matrix_row(tree->boxes, node), columns, INFINITY);
    fill(matrix_row(tree->boxes, node) + columns, columns, -INFINITY);
}

static void widen_box(const KdTree *tree, size_t node, const double *lows, const double *highs)
{
    size_t columns = tree->points.columns;
    double *box = matrix_row(tree->boxes, node);
    for (size_t i = 0; i < columns; i++) {
        box[i] = MIN(box[i], lows[i]);
        box[columns + i] = MAX(box[columns + i], highs[i]);
    }
}

static void fill_leaves(const KdTree *tree, Matrix points)
{
    size_t slots = tree->points.rows;
#pragma omp parallel for if (pass_wants_threads(matrix_size(tree->points)))
    for (size_t leaf = 0; leaf < tree->first_leaf; leaf++) {
        empty_box(tree, tree->first_leaf + leaf);
        for (size_t slot = leaf * KD_LEAF; slot < MIN((leaf + 1) * KD_LEAF, slots); slot++) {
            const double *point = matrix_row(points, tree->first_rows[slot]);
            matrix_set_row(tree->points, slot, point);
            widen_box(tree, tree->first_leaf + leaf, point, point);
        }
    }
    size_t spare = round_up_to_blocks(slots, KD_LEAF) - slots;
    fill(matrix_row(tree->points, slots), spare * points.columns, INFINITY);
}

static void nest_boxes(const KdTree *tree)
{
    for (size_t node = tree->first_leaf - 1; node > 0; node--) {
        const double *second = matrix_row(tree->boxes, 2 * node + 1);
        matrix_set_row(tree->boxes, node, matrix_row(tree->boxes, 2 * node));
        widen_box(tree, node, second, second + tree->points.columns);
    }
}

static bool check_span(const KdTree *tree, GError **error)
{
    const double *box = matrix_row(tree->boxes, 1);
    return squared_distance(box, box + tree->points.columns, tree->points.columns) < DBL_MAX ||
           fail(error, "the rows are too far apart to measure: standardise them");
}

KdTree *kd_tree_new(Matrix points, GError **error)
{
    g_autoptr(KdTree) tree = g_new(KdTree, 1);
    *tree = (KdTree){
        .rows = points.rows,
        .points = {.columns = points.columns},
        .slot_of = g_new(uint32_t, points.rows),
        .first_rows = g_new(uint32_t, points.rows),
        .copies = g_new0(uint32_t, points.rows),
    };
    give_slots(tree, points);
    tree->first_leaf = even_parts(2 * leaf_count(tree) - 1);
    tree->boxes = (Matrix){.rows = 2 * tree->first_leaf, .columns = 2 * points.columns};

    size_t values = leaf_count(tree) * KD_LEAF * points.columns;
    tree->points.values = memory_new(double, values + matrix_size(tree->boxes), error);
    if (!tree->points.values)
        return NULL;
    tree->boxes.values = tree->points.values + values;
    fill_leaves(tree, points);
    nest_boxes(tree);
    return check_span(tree, error) ? g_steal_pointer(&tree) : NULL;
}

void kd_tree_free(KdTree *tree)
{
    memory_free(tree->points.values);
    g_free(tree->slot_of);
    g_free(tree->first_rows);
    g_free(tree->copies);
    g_free(tree);
}

KdTags kd_tags_new(const KdTree *tree)
{
    return (KdTags){
        .slots = g_new0(uint32_t, leaf_count(tree) * KD_LEAF),
        .nodes = g_new0(uint32_t, 2 * tree->first_leaf),
    };
}

void kd_tags_clear(KdTags *tags)
{
    g_free(tags->slots);
    g_free(tags->nodes);
}

static void tag_leaf(KdTags tags, const KdTree *tree, size_t leaf)
{
    size_t first = leaf * KD_LEAF;
    uint32_t differences = 0;
    for (size_t slot = first; slot < MIN(first + KD_LEAF, tree->points.rows); slot++)
        differences |= tags.slots[slot] ^ tags.slots[first];
    tags.nodes[tree->first_leaf + leaf] = differences ? KD_NONE : tags.slots[first];
}

static void tag_parent(KdTags tags, const KdTree *tree, size_t node)
{
    const uint32_t *children = &tags.nodes[2 * node];
    bool only_child = isinf(matrix_row(tree->boxes, 2 * node + 1)[0]);
    tags.nodes[node] = only_child || children[0] == children[1] ? children[0] : KD_NONE;
}

void kd_tags_update(KdTags tags, const KdTree *tree)
{
    for (size_t leaf = 0; leaf < leaf_count(tree); leaf++)
        tag_leaf(tags, tree, leaf);
    for (size_t node = tree->first_leaf - 1; node > 0; node--)
        tag_parent(tags, tree, node);
}

void kd_tags_update_leaf(KdTags tags, const KdTree *tree, size_t leaf)
{
    tag_leaf(tags, tree, leaf);
    for (size_t node = tree->first_leaf + leaf; node > 1; node /= 2) {
        uint32_t before = tags.nodes[node / 2];
        tag_parent(tags, tree, node / 2);
        if (tags.nodes[node / 2] == before)
            return;
    }
}
