// The two rows whose distance is a merge's height.
#include "method/tree/tree.h"

#include "util/keyed.h"

typedef struct {
    Keyed *rows;
    size_t count;
    double *mean;
} Branch;

static void branch_clear(Branch *branch)
{
    g_free(branch->rows);
    g_free(branch->mean);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Branch, branch_clear)

static Branch branch_at(const Tree *tree, Matrix points, uint32_t node)
{
    size_t size = tree_node_size(tree, node);
    Branch branch = {.rows = g_new0(Keyed, size), .mean = g_new0(double, points.columns)};
    branch.rows[branch.count++].index = node;
    for (size_t i = 0; i < branch.count; i++) {
        for (const Merge *merge; (merge = tree_merge_of(tree, branch.rows[i].index));) {
            branch.rows[i].index = merge->left;
            branch.rows[branch.count++].index = merge->right;
        }
        for (size_t column = 0; column < points.columns; column++)
            branch.mean[column] += matrix_row(points, branch.rows[i].index)[column] / (double)size;
    }
    return branch;
}

static void sort_farthest_first(const Branch *branch, Matrix points, const double *from)
{
    for (Keyed *row = branch->rows; row < branch->rows + branch->count; row++)
        row->value = -squared_distance(matrix_row(points, row->index), from, points.columns);
    keyed_sort(branch->rows, branch->count);
}

typedef struct {
    RowPair rows;
    double gap;
} Farthest;

// Tries the row at `place` of one branch with the other's rows up to the same place.
static void try_pairs(Farthest *best, Matrix points, const Branch *one, const Branch *other,
                      size_t place)
{
    for (size_t i = 0; place < one->count && i <= place && i < other->count; i++) {
        RowPair rows = {one->rows[place].index, other->rows[i].index};
        double gap = squared_distance(matrix_row(points, rows.one), matrix_row(points, rows.other),
                                      points.columns);
        if (gap > best->gap)
            *best = (Farthest){rows, gap};
    }
}

// The height says when the pair is found, and it is nearly always among the first few.
static RowPair farthest_rows(const Tree *tree, Matrix points, const Merge *merge)
{
    g_auto(Branch) left = branch_at(tree, points, merge->left);
    g_auto(Branch) right = branch_at(tree, points, merge->right);
    sort_farthest_first(&left, points, right.mean);
    sort_farthest_first(&right, points, left.mean);
    Farthest best = {.gap = -1};
    for (size_t place = 0; place < MAX(left.count, right.count); place++) {
        try_pairs(&best, points, &left, &right, place);
        try_pairs(&best, points, &right, &left, place);
        if (sqrt(best.gap) >= merge->height)
            break;
    }
    return best.rows;
}

bool tree_measured_rows(const Tree *tree, Matrix points, size_t merge, RowPair *rows)
{
    if (tree->closest)
        *rows = tree->closest[merge];
    else if (tree->linkage == LINKAGE_COMPLETE)
        *rows = farthest_rows(tree, points, &tree->merges[merge]);
    else
        return false;
    return true;
}
