// One picture of a tree: what its parts share.
#pragma once

#include "scene/canvas.h"
#include "scene/tree/heat_map.h"

#define NO_NODE UINT32_MAX

typedef struct {
    const Canvas *canvas;
    const Outline *outline;
    HeatMap *heat_map;
    Clustering *cut;
    double cut_height;       // that was asked for; NaN if the cut is by its number of clusters
    const uint32_t *tops;    // by cluster: its node
    const uint32_t *numbers; // by cluster: the one whose number and colour it shows
    const Colour *palette;   // by cluster
    double merges;           // done; a fraction is a merge under way
    LeafRange leaves;        // those in sight
    bool hurried;            // merges are passing too fast to follow one by one
    uint32_t captioned;      // the node whose merge the caption tells of, or NO_NODE
    float emphasis;          // of that merge, from 0 to 1
    uint32_t lit;            // the node that is pointed at, or NO_NODE
} TreePicture;

// What it points to lasts as long as the canvas's list.
TreePicture tree_picture_new(const Canvas *canvas, const Frame *frame);

static inline uint32_t node_cluster(const TreePicture *picture, size_t node)
{
    const Outline *outline = picture->outline;
    return picture->cut->labels[outline->rows[outline->first_leaves[node]]];
}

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
