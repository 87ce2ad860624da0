// The parts of a map. One kind of tree serves both its costly halves: finding each point's
// neighbours, and summing how all the other points repel it.
#pragma once

#include "space/map/map.h"
#include "util/simd.h"

// A leaf's points go through a kernel together. Every instruction set has as many in a leaf, and
// so takes the same sums in the same order.
enum { LEAF_ROWS = 16 };

// Nodes are stored in preorder, so a node's first child follows it.
typedef struct {
    uint32_t first, count; // of its slots
    uint32_t next;         // the node after all that are below it
    uint32_t column;       // that its children were split by
} BoxNode;

// A balanced k-d tree, whose leaves are all full but the last.
typedef struct {
    const float *points; // borrowed; row after row
    size_t rows, columns, node_count;
    BoxNode *nodes;
    uint32_t *order; // the row in each slot
    float *leaves;   // each is columns x LEAF_ROWS; the last repeats a row to fill up
    float *boxes;    // for each node, three points
} BoxTree;

typedef struct {
    float *low, *high, *mean;
} NodeBox;

BoxTree box_tree_new(const float *points, size_t rows, size_t columns);
void box_tree_clear(BoxTree *tree);

// After the points have moved, the tree needs its boxes fitted again. It stays right however far
// they go, but gets slow unless it is now and then split again first.
void box_tree_split(BoxTree *tree);
void box_tree_fit(BoxTree *tree);

static inline NodeBox box_tree_box(const BoxTree *tree, size_t node)
{
    float *low = tree->boxes + 3 * node * tree->columns;
    return (NodeBox){low, low + tree->columns, low + 2 * tree->columns};
}

static inline float *box_tree_leaf(const BoxTree *tree, size_t node)
{
    return tree->leaves + tree->nodes[node].first * tree->columns;
}

static inline bool box_node_is_leaf(BoxNode node)
{
    return node.count <= LEAF_ROWS;
}

// The symmetric matrix P, which sums to 1. Two entries of a row may add up to one of P. They are
// padded with weights of 0 to a multiple of LEAF_ROWS.
typedef struct {
    size_t rows;
    size_t *starts; // of each row's entries, and then their end
    uint32_t *others;
    float *weights;
} Affinities;

bool affinities_init(Affinities *affinities, const Neighbours *neighbours, double perplexity,
                     GError **error);
void affinities_clear(Affinities *affinities);

// With w = 1 / (1 + distance^2) between two places, these are sums over the other points.
typedef struct {
    float push[MAP_AXES]; // of w^2 (own place - other place)
    float closeness;      // of w
} Repulsion;

// A quarter of the gradient of the Kullback-Leibler divergence, at the places that `tree` is
// fitted to, with the affinities multiplied by `exaggeration`. `repulsions` is room for every
// point's.
void tsne_gradient(const Affinities *affinities, const BoxTree *tree, float exaggeration,
                   Repulsion *repulsions, float *gradient);

// From the first of Map's `frames`, fills in the others.
bool tsne_descend(const Affinities *affinities, float *frames, Job *job, GError **error);

// The bits of a squared distance, above a row. So the nearer is the smaller number.
typedef uint64_t Candidate;

typedef struct {
    // For each lane of a leaf of queries, a heap of the `each` nearest, with the farthest on top.
    void (*search)(const BoxTree *tree, const float *queries, size_t each, Candidate *heaps);

    // Sets the repulsions of a leaf's rows.
    void (*find_pushes)(const BoxTree *tree, size_t leaf, Repulsion *repulsions);

    // The sum of p w (own place - other place) over a row's affinities.
    void (*find_pull)(const Affinities *affinities, const float *places, size_t row, float *pull);
} MapKernels;

SIMD_DECLARE(MapKernels, map_kernels);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BoxTree, box_tree_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Affinities, affinities_clear)
