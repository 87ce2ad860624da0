// Where the nodes of a tree stand in a dendrogram, worked out once for all its pictures.
#pragma once

#include "method/tree/tree.h"
#include "scene/scene.h"

enum { SIZE_CLASSES = 32 };

typedef struct {
    const Space *space; // borrowed, as is the tree
    const Tree *tree;
    bool by_order;          // the heights are too far out of order to be drawn, as Genie's are
    double highest;         // of the heights
    uint32_t *first_leaves; // by node
    double *middles;        // by node: where along the leaves its stem is
    uint32_t *rows;         // by leaf
    double *levels;         // by the number of merges done: the greatest reach so far
    double tallest[SIZE_CLASSES]; // the greatest reach of the nodes with at most 2^i rows
    float name_width;             // of the longest name, for text of size 1
} Outline;

void outline_init(Outline *outline, const Space *space, const Tree *tree);
void outline_clear(Outline *outline);

// Replaces `name` with that of a row, and returns its text.
const char *outline_row_name(const Outline *outline, size_t row, GString *name);

// A cut that parts as many large branches as there are classes, or else the one across the widest
// rise in height. Outliers on the way become clusters too.
size_t outline_natural_cut(const Outline *outline);

// A node's trunk is its line of descent through the larger child. Moves `node` down it, as far as
// nodes are `oldest` or later and have the leaves `kept`, and returns how many forks it passed.
size_t outline_descend(const Outline *outline, uint32_t *node, LeafRange kept, size_t oldest);

// The node that holds the leaf once the tree is cut into k.
uint32_t outline_branch_at(const Outline *outline, size_t leaf, size_t k);

// Where a node stands along a dendrogram's axis: at its height, or `by_order` at the logarithm of
// the rows for each cluster that is left.
double outline_reach(const Outline *outline, size_t node);

// The greatest reach when `merges` are done, moving smoothly between them.
double outline_level(const Outline *outline, double merges);

static inline LeafRange outline_leaves(const Outline *outline, size_t node)
{
    double first = outline->first_leaves[node];
    return (LeafRange){first, first + tree_node_size(outline->tree, node)};
}

static inline const Table *outline_table(const Outline *outline)
{
    return outline->space->dataset->table;
}
