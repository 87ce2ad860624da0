// A tree as pictures: rows join in the plot while the dendrogram grows beside it, and a step is a
// merge. First comes what the parts of a picture share, and then each part.
#pragma once

#include "scene/tree/dendrogram.h"

typedef struct {
    Scene scene;
    Outline outline;
    Spot *centres;     // by merge
    uint32_t *joins;   // by row: the node of its first merge
    GArray *landmarks; // of uint32_t: the merges large enough to leave a trail, as nodes
} TreeScene;

typedef struct {
    const Canvas *canvas;
    TreeScene *scene;
    const Outline *outline;
    const Tree *tree;
    Dendrogram dendrogram;
    Viewport viewport; // unless it is an overview

    Clustering *cut;
    double cut_height;     // that was asked for; NaN if the cut is by its number of clusters
    const uint32_t *tops;  // by cluster: its node
    const size_t *numbers; // by cluster: the one whose number and colour it shows; or NULL
    Colour *palette;       // by cluster
    double merges;         // done; a fraction is a merge under way
    uint32_t captioned;    // the node whose merge the caption tells of, or NO_NODE
    float emphasis;        // of that merge, from 0 to 1
    uint32_t lit;          // the node that is pointed at, or NO_NODE
} TreePicture;

// A new reference.
Clustering *tree_frame_cut(const Frame *frame);

// The `earlier` of a frame is the numbers of its clusters, which hold while its k does. These keep
// the colours of `before`, which has another tree of the same rows, and the same k.
GArray *tree_frame_inherit(const Frame *frame, const Frame *before);

// With its dendrogram in `area`. What it points to lasts as long as the canvas's list.
TreePicture tree_picture_new(const Canvas *canvas, const Frame *frame, Rect area);

// That area, in a frame that is not an overview.
Rect tree_scene_dendrogram_area(const Canvas *canvas, const Scene *scene, Rect area);

static inline size_t cluster_number(const TreePicture *picture, size_t cluster)
{
    return picture->numbers ? picture->numbers[cluster] : cluster;
}

static inline uint32_t node_cluster(const TreePicture *picture, size_t node)
{
    return picture->cut->labels[picture->outline->rows[picture->outline->first_leaves[node]]];
}

// Whether the node is one of the merges that the cut undoes.
static inline bool node_is_undone(const TreePicture *picture, size_t node)
{
    return node + picture->cut->k > tree_root(picture->tree) + 1;
}

// The colour of a node's cluster, or a neutral one above the cut.
Colour node_colour(const TreePicture *picture, size_t node);

// 0 before the node's merge begins, and 1 once it is made. Rows are made from the start.
float node_progress(const TreePicture *picture, size_t node);

// The progress of the last merge that the cut keeps.
static inline float cut_progress(const TreePicture *picture)
{
    return node_progress(picture, tree_root(picture->tree) + 1 - picture->cut->k);
}

// pace.c: how fast merges play. The first are slow enough to follow, and so are the last.

extern const Timeline tree_timeline;
extern const Miniature tree_miniature;

// Whether they pass too fast to follow one by one. At a whole number, which a paused window shows
// and a film does not, they never do.
bool pace_is_hurried(const Tree *tree, double merges);

// plot.c: rows take their colour as they join, and each merge shows what its linkage measures.

// Of the pairs that average linkage measures, at most this many are drawn.
enum { MOST_DRAWN_PAIRS = 64 };

// Fills in the scene's centres, joins and landmarks.
void tree_trace_centres(TreeScene *scene);
void tree_draw_plot(const TreePicture *picture);

// branches.c, with axes.c, leaves.c and classes.c.

// The number of shapes follows the size of the picture, not of the tree.
void tree_draw_dendrogram(const TreePicture *picture);
void tree_draw_axes(const TreePicture *picture);
void tree_draw_leaves(const TreePicture *picture);
void tree_draw_class_strip(const TreePicture *picture);

// The branch that agrees best with a class, by Cohen's kappa: a large class gains nothing by
// chance.
typedef struct {
    uint32_t node;
    double both, either; // rows: of the class and in the branch, and of it or in it
} ClassMatch;

ClassMatch class_match(const Outline *outline, size_t kind);

// The classes' colours and names, on one line.
void tree_draw_class_key(const TreePicture *picture, Rect line);

// Ranks the classes by how well one branch sets each apart, with a bar of what that branch holds.
void tree_draw_class_ranking(const TreePicture *picture, Rect area);

// words.c

void tree_draw_heading(const TreePicture *picture, Rect area);
void tree_draw_caption(const TreePicture *picture, Rect area);

// Of the lit row or branch.
void tree_draw_card(const TreePicture *picture, Point beside);

// overview.c: the finished dendrogram, with its clusters and classes.

void tree_draw_overview(const Canvas *canvas, const Frame *frame, Rect area);

// At which the names can be read.
void tree_overview_size(const Frame *frame, int *width, int *height);
