// Bottom-up clustering. Nodes 0 to rows - 1 are the rows, and merge i makes node rows + i.
#pragma once

#include "util/job.h"
#include "util/matrix.h"

#include <stdint.h>

typedef enum {
    LINKAGE_CENTROID,
    LINKAGE_MEDIAN,
    LINKAGE_WARD,
    LINKAGE_SINGLE,
    LINKAGE_COMPLETE,
    LINKAGE_AVERAGE,
    LINKAGE_GENIE,
} Linkage;

// By Linkage, and NULL-terminated.
extern const char *const linkage_names[];

// A row of SciPy's linkage matrix.
typedef struct {
    uint32_t left; // the lower node number
    uint32_t right;
    double height;
    uint32_t size;
    bool right_first; // when written or drawn
} Merge;

typedef struct {
    uint32_t one, other;
} RowPair;

// Immutable.
typedef struct {
    Linkage linkage;
    size_t rows;
    Merge *merges;    // rows - 1
    RowPair *closest; // by merge, for single linkage and Genie; else NULL
} Tree;

// The most rows that tree_build accepts.
size_t tree_row_limit(Linkage linkage);

// `points` are finite, and at least one row. Of equally close pairs, the one whose higher node is
// lowest merges first, then the one whose lower node is highest; single linkage and Genie apply
// that rule to the pairs of distinct rows that link clusters. Memory is linear in the rows, except
// that complete and average linkage may need up to 8 bytes for each pair of rows.
Tree *tree_build(Matrix points, Linkage linkage, Job *job, GError **error);
void tree_free(Tree *tree);

// Undoes the last k - 1 merges (1 <= k <= rows), and gives each row its cluster. Clusters are
// numbered from 0, the largest first, and equal ones in the order of their leaves.
void tree_cut(const Tree *tree, size_t k, uint32_t *labels);

// The k for tree_cut that keeps the merges before the first one above `height`. A lower merge after
// that one, which is an inversion, is undone with it.
size_t tree_clusters_at_height(const Tree *tree, double height);

// Gives a row from each side of a merge, whose distance is its height: the closest pair for single
// linkage, the spanning tree's edge for Genie, the farthest pair for complete linkage. False for
// the others. `points` made the tree. The farthest pair costs about one sort of the merge's rows.
bool tree_measured_rows(const Tree *tree, Matrix points, size_t merge, RowPair *rows);

// Gives each of the 2 x rows - 1 nodes the place of its first leaf, when the tree is written or
// drawn. A node's leaves are next to one another.
void tree_first_leaves(const Tree *tree, uint32_t *places);

static inline size_t tree_root(const Tree *tree)
{
    return 2 * tree->rows - 2;
}

// NULL for a row.
static inline const Merge *tree_merge_of(const Tree *tree, size_t node)
{
    return node < tree->rows ? NULL : &tree->merges[node - tree->rows];
}

static inline uint32_t tree_node_size(const Tree *tree, size_t node)
{
    return node < tree->rows ? 1 : tree->merges[node - tree->rows].size;
}

static inline double tree_node_height(const Tree *tree, size_t node)
{
    return node < tree->rows ? 0 : tree->merges[node - tree->rows].height;
}

static inline uint32_t merge_first(const Merge *merge)
{
    return merge->right_first ? merge->right : merge->left;
}

static inline uint32_t merge_second(const Merge *merge)
{
    return merge->right_first ? merge->left : merge->right;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, tree_free)

// A tree as text. Time and memory are linear in what is written, whatever the tree's depth.

typedef struct {
    void (*append)(const void *source, size_t row, GString *out); // a row's name, in UTF-8
    const void *source;
} RowNamer;

// The cluster at `node` as Python writes nested tuples: ('cl1', ('cl0', 'a3', 'a2'), 'a1'), where
// merge i is cl<i>, or 'a1' for a row. Control codes in names become Python's escapes.
void tree_append_nested(const Tree *tree, size_t node, RowNamer namer, GString *out);

// The whole tree in Newick, up to the semicolon. Names are quoted, with a space for each control
// code. A branch's length is the difference of two heights, so that an inversion has a negative one
// and every leaf is as far from the root as the root is high.
void tree_append_newick(const Tree *tree, RowNamer namer, GString *out);
