// One picture of a tree, and what its parts share.
#pragma once

#include "method/tree/tree.h"
#include "scene/canvas.h"
#include "scene/scene.h"
#include "scene/tree/outline.h"

// The rows of a tree as a heat map, in the order of its leaves.

// Up to this many features are named, and stay in the file's order.
enum { MOST_NAMED_FEATURES = 40 };

typedef struct {
    const Outline *outline; // borrowed
    size_t *features;       // from left to right; past MOST_NAMED_FEATURES, like beside like
    Memo images;
} HeatMap;

// It takes no pass over the rows until it is drawn.
void heat_map_init(HeatMap *heat_map, const Outline *outline);
void heat_map_clear(HeatMap *heat_map);

// Of the leaves from `from` up to `to`. Where they or the features are many, a pixel is the mean of
// several. It lasts as long as the canvas's list.
Bitmap heat_map_bitmap(HeatMap *heat_map, const Canvas *canvas, size_t from, size_t to);

// How fast merges play. The first are slow enough to follow, and so are the last.

double pace_time_of(const Tree *tree, double merges);

// The inverse, which ends at the last merge.
double pace_merges_at(const Tree *tree, double seconds);

// Whether they pass too fast to follow one by one. At a whole number, which a paused window shows
// and a film does not, they never do.
bool pace_is_hurried(const Tree *tree, double merges);

// Numbering a cut's clusters after those of another tree of the same rows, so that they keep their
// colours.

// For the `earlier` of another tree's frame: the numbers that this frame shows, in a sample of
// rows.
GArray *numbering_sample(const Frame *frame);

// Gives each cluster a number of its own below k. The two clusters that share most rows are matched
// first, then the two of the rest. With a NULL sample, or very many clusters, they keep theirs.
void numbering_follow(const Clustering *cut, size_t rows, const GArray *sample, uint32_t *numbers);

// One picture of a tree: what its parts share.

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
