#include "scene/tree/outline.h"

#include <math.h>

enum { MOST_MEASURED_NAMES = 1000, MEASURING_SIZE = 13 };

// A large branch has at least a thirtieth of the rows. To reach one, a cut may undo a twentieth of
// the merges, or a few dozen.
enum { LARGE_SHARE = 30, MOST_LARGE_BRANCHES = 12, UNDONE_SHARE = 20, FEW_MERGES = 60 };

static uint32_t larger_child(const Tree *tree, size_t node)
{
    const Merge *merge = tree_merge_of(tree, node);
    return 2 * tree_node_size(tree, merge->left) > merge->size ? merge->left : merge->right;
}

double outline_reach(const Outline *outline, size_t node)
{
    const Tree *tree = outline->tree;
    if (!outline->by_order || node < tree->rows)
        return tree_node_height(tree, node);
    return log((double)tree->rows / (double)(tree_root(tree) + 1 - node));
}

static void trace_nodes(Outline *outline)
{
    const Tree *tree = outline->tree;
    tree_first_leaves(tree, outline->first_leaves);
    for (uint32_t row = 0; row < tree->rows; row++) {
        outline->rows[outline->first_leaves[row]] = row;
        outline->middles[row] = outline->first_leaves[row] + 0.5;
    }
    for (uint32_t i = 0; i + 1 < tree->rows; i++) {
        const Merge *merge = &tree->merges[i];
        uint32_t node = (uint32_t)tree->rows + i;
        outline->middles[node] =
            (outline->middles[merge->left] + outline->middles[merge->right]) / 2;
        outline->levels[i + 1] = fmax(outline->levels[i], outline_reach(outline, node));
        outline->highest = fmax(outline->highest, merge->height);
        double *tallest = &outline->tallest[g_bit_storage(merge->size - 1)];
        *tallest = fmax(*tallest, outline_reach(outline, node));
    }
    for (size_t i = 1; i < SIZE_CLASSES; i++)
        outline->tallest[i] = fmax(outline->tallest[i], outline->tallest[i - 1]);
}

// From the last row back, because rows without names go by their numbers.
static float measure_names(const Outline *outline)
{
    g_autoptr(GString) name = g_string_new(NULL);
    size_t rows = outline->tree->rows;
    float widest = 0;
    for (size_t row = rows - MIN(rows, MOST_MEASURED_NAMES); row < rows; row++)
        widest = fmaxf(widest, font_width(outline_row_name(outline, row, name),
                                          (TextStyle){.size = MEASURING_SIZE}));
    return widest / MEASURING_SIZE;
}

void outline_init(Outline *outline, const Space *space, const Tree *tree)
{
    size_t nodes = tree_root(tree) + 1;
    *outline = (Outline){
        .space = space,
        .tree = tree,
        .by_order = tree->linkage == LINKAGE_GENIE,
        .first_leaves = g_new(uint32_t, nodes),
        .middles = g_new(double, nodes),
        .rows = g_new(uint32_t, tree->rows),
        .levels = g_new0(double, tree->rows),
    };
    trace_nodes(outline);
    outline->name_width = measure_names(outline);
}

void outline_clear(Outline *outline)
{
    g_free(outline->first_leaves);
    g_free(outline->middles);
    g_free(outline->rows);
    g_free(outline->levels);
}

const char *outline_row_name(const Outline *outline, size_t row, GString *name)
{
    table_append_row_name(outline_table(outline), dataset_table_row(outline->space->dataset, row),
                          g_string_truncate(name, 0));
    return name->str;
}

// Lists the cuts that each part one more large branch, and returns how many there are.
static size_t list_major_cuts(const Tree *tree, size_t cuts[MOST_LARGE_BRANCHES])
{
    size_t count = 0;
    size_t deepest = MAX(MIN(tree->rows, FEW_MERGES), tree->rows / UNDONE_SHARE);
    for (size_t k = 2; k <= deepest && count < MOST_LARGE_BRANCHES; k++) {
        size_t node = tree_root(tree) + 2 - k;
        size_t smaller =
            tree_node_size(tree, node) - tree_node_size(tree, larger_child(tree, node));
        if (smaller * LARGE_SHARE >= tree->rows)
            cuts[count++] = k;
    }
    return count;
}

// Of the merge that a cut into k is the first to undo. An inversion counts as no lower than the
// merges before it, except where they are the rule.
static double undone_height(const Outline *outline, size_t k)
{
    size_t merge = outline->tree->rows - k;
    return outline->by_order ? outline->tree->merges[merge].height : outline->levels[merge + 1];
}

size_t outline_natural_cut(const Outline *outline)
{
    size_t rows = outline->tree->rows;
    size_t cuts[MOST_LARGE_BRANCHES];
    size_t count = list_major_cuts(outline->tree, cuts);
    size_t classes = outline_table(outline)->class_count;
    if (count > 0 && classes > 1 && classes <= MOST_LARGE_BRANCHES)
        return cuts[MIN(classes - 1, count) - 1];

    size_t best = count > 0 ? cuts[0] : MIN(rows, 2);
    double widest = 0;
    for (size_t i = 0; i < count && cuts[i] < rows; i++) {
        size_t next = i + 1 < count ? cuts[i + 1] : cuts[i] + 1;
        double rise = undone_height(outline, cuts[i]) - undone_height(outline, next);
        if (rise > widest) {
            widest = rise;
            best = cuts[i];
        }
    }
    return best;
}

size_t outline_descend(const Outline *outline, uint32_t *node, LeafRange kept, size_t oldest)
{
    size_t forks = 0;
    for (; *node >= outline->tree->rows; forks++) {
        uint32_t child = larger_child(outline->tree, *node);
        LeafRange leaves = outline_leaves(outline, child);
        if (child < oldest || leaves.from > kept.from || leaves.to < kept.to)
            break;
        *node = child;
    }
    return forks;
}

uint32_t outline_branch_at(const Outline *outline, size_t leaf, size_t k)
{
    size_t root = tree_root(outline->tree);
    uint32_t node = (uint32_t)root;
    while (node + k > root + 1) {
        const Merge *merge = tree_merge_of(outline->tree, node);
        bool second = leaf >= outline->first_leaves[merge_second(merge)];
        node = second ? merge_second(merge) : merge_first(merge);
    }
    return node;
}

double outline_level(const Outline *outline, double merges)
{
    double below = outline->levels[(size_t)merges];
    return below + (outline->levels[(size_t)ceil(merges)] - below) * (merges - floor(merges));
}
