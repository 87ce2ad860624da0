// One picture of a tree: what its parts share.
#pragma once

#include "scene/canvas.h"
#include "scene/tree/outline.h"

typedef struct {
    const Canvas *canvas;
    const View *view;
    const Outline *outline;
    Clustering *cut;
    const uint32_t *tops;  // by cluster: its node
    const Colour *palette; // by cluster
    double merges;         // done; a fraction is a merge under way
    LeafRange leaves;      // those in sight
    bool hurried;          // merges are passing too fast to follow one by one
} TreePicture;

// What it points to lasts as long as the canvas's list.
TreePicture tree_picture_new(const Canvas *canvas, const Frame *frame, const Outline *outline);

// Whether the node is one of the merges that the cut undoes.
static inline bool node_is_undone(const TreePicture *picture, size_t node)
{
    return node + picture->cut->k > tree_root(picture->outline->tree) + 1;
}

// The colour of a node's cluster, or a neutral one above the cut.
Colour node_colour(const TreePicture *picture, size_t node);

// 0 before the node's merge begins, and 1 once it is made. Rows are made from the start.
float node_progress(const TreePicture *picture, size_t node);

// The progress of the last merge that the cut keeps.
static inline float cut_progress(const TreePicture *picture)
{
    return node_progress(picture, tree_root(picture->outline->tree) + 1 - picture->cut->k);
}
