// The distinct rows of a matrix, in nested boxes, for exact searches (kd_search.h).
//
// Each distinct row has a slot, and near slots hold near rows. Node 1 is the root, node i has the
// children 2i and 2i + 1, and a leaf has KD_LEAF slots. A gap is a squared distance.
#pragma once

#include "util/error.h"
#include "util/matrix.h"

#include <stdint.h>

enum { KD_LEAF = 16, KD_NONE = INT32_MAX };

typedef struct {
    size_t rows;
    Matrix points;        // by slot; the last leaf is filled up with infinities
    uint32_t *slot_of;    // by row
    uint32_t *first_rows; // by slot
    uint32_t *copies;     // by slot: how many rows it stands for
    size_t first_leaf;
    Matrix boxes; // by node: each column's least value, then each column's greatest
} KdTree;

// Copies `points`, which are finite and at least one row.
KdTree *kd_tree_new(Matrix points, GError **error);
void kd_tree_free(KdTree *tree);

// A number for each slot, by which searches shun some. A node whose slots share a tag has it too,
// and is passed over whole; any other has KD_NONE.
typedef struct {
    uint32_t *slots;
    uint32_t *nodes;
} KdTags;

// All 0.
KdTags kd_tags_new(const KdTree *tree);
void kd_tags_clear(KdTags *tags);

// Brings the nodes up to date after changes to any slots, or to those of one leaf.
void kd_tags_update(KdTags tags, const KdTree *tree);
void kd_tags_update_leaf(KdTags tags, const KdTree *tree, size_t leaf);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(KdTree, kd_tree_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KdTags, kd_tags_clear)

// Orders points so that those near one another in the list are near in space.

// Reorders `rows` (of `points`) into a k-d tree, whose cells are the runs of `cell` rows, and the
// aligned runs of 2, 4, 8 ... times as many.
void kd_order_sort(Matrix points, uint32_t *rows, size_t count, size_t cell);

// A point amid most of the rows, whatever the outliers: each column's median in a sample.
void kd_order_middle(Matrix points, const uint32_t *rows, size_t count, double *middle);
