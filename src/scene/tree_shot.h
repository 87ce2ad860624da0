// One picture of a tree: what its parts share.
#pragma once

#include "scene/stage.h"
#include "scene/tree_outline.h"

// The tree cut into k clusters. Immutable and reference-counted.
typedef struct {
    size_t k;
    uint32_t *labels; // by row
    uint64_t labels_id;
    uint32_t *tops; // by cluster: its node
    size_t *sizes;
    uint32_t *class_counts; // k x classes; NULL without classes, or with too many
    double purity;          // NaN likewise
} Cut;

// Takes a pass over the rows.
Cut *cut_new(const Outline *outline, size_t k);
Cut *cut_ref(Cut *cut);
void cut_unref(Cut *cut);

typedef struct {
    const Stage *stage;
    const Outline *outline;
    const Cut *cut;
    const Colour *palette; // by cluster
    TreeState state;
    bool hurried; // merges are passing too fast to follow one by one
} TreeShot;

// Whether the node is one of the merges that the cut undoes.
static inline bool shot_undoes(const TreeShot *shot, size_t node)
{
    return node + shot->cut->k > tree_root(shot->outline->tree) + 1;
}

// The colour of a node's cluster, or a neutral one above the cut.
Colour shot_colour(const TreeShot *shot, size_t node);

// 0 before the node's merge begins, and 1 once it is made. Rows are made from the start.
float shot_progress(const TreeShot *shot, size_t node);

// The progress of the last merge that the cut keeps.
static inline float shot_cut_progress(const TreeShot *shot)
{
    return shot_progress(shot, tree_root(shot->outline->tree) + 1 - shot->cut->k);
}
