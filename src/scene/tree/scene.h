// A tree as pictures: the parts beside its dendrogram, and the scene that joins them.
#pragma once

#include "scene/plot/viewport.h"
#include "scene/tree/dendrogram.h"
#include "scene/tree/picture.h"

// A tree inside the plot: rows take their colour as they join, and each merge shows what its
// linkage measures.

typedef struct {
    const Plot *plot; // borrowed, as is the tree
    const Tree *tree;
    Spot *centres;     // by merge
    uint32_t *joins;   // by row: the node of its first merge
    GArray *landmarks; // of uint32_t: the merges large enough to leave a trail, as nodes
} TreePlot;

void tree_plot_init(TreePlot *tree_plot, const Plot *plot, const Tree *tree);
void tree_plot_clear(TreePlot *tree_plot);

void tree_plot_draw(const TreePlot *tree_plot, const TreePicture *picture,
                    const Viewport *viewport);

// What a linkage measures between rows, drawn in the plot. Those that measure between centres are
// drawn by plot.c.

// Of the pairs that average linkage measures, at most this many are drawn.
enum { MOST_DRAWN_PAIRS = 64 };

// How far a merge has got when its lines meet.
#define MEASURE_GROWN 0.7F

static inline bool linkage_measures_centres(Linkage linkage)
{
    return linkage == LINKAGE_CENTROID || linkage == LINKAGE_MEDIAN || linkage == LINKAGE_WARD;
}

// A spanning tree's edge, as it stays once the node's merge is made.
void measure_draw_trail(const TreePlot *tree_plot, const TreePicture *picture,
                        const Viewport *viewport, size_t node);

// The merge that the caption tells of: its lines grow from both ends, and their rows are ringed.
void measure_draw_merge(const TreePlot *tree_plot, const TreePicture *picture,
                        const Viewport *viewport);

// The key to a dendrogram's class strip.

// The branch that agrees best with a class, by Cohen's kappa: a large class gains nothing by
// chance.
typedef struct {
    size_t kind;
    uint32_t node;
    double overlap; // Jaccard's index: the rows in both, over the rows in either
} ClassMatch;

ClassMatch class_match(const Outline *outline, size_t kind);

// The classes' colours and names, on one line.
void classes_draw_key(const TreePicture *picture, Rect line);

// Ranks the classes by how well one branch sets each apart, with a bar of what that branch holds.
// Takes its room off `area`.
void classes_draw_ranking(const TreePicture *picture, Rect *area);

// What a picture of a tree says. The heading takes its room off `area`.

void tree_words_draw_heading(const TreePicture *picture, bool with_plot, Rect *area);
void tree_words_draw_caption(const TreePicture *picture, Rect *area);

// The card of the lit row or branch.
void tree_words_draw_card(const TreePicture *picture, const Viewport *viewport, Point beside);

// The finished dendrogram, with its clusters and classes.

enum { OVERVIEW_WIDTH = 1280 };

void overview_draw(const TreePicture *picture, Rect area);

// The height in pixels at which the names can be read, at that width.
int overview_height(const Outline *outline, const View *view);

// The merges of a tree: points join in the plot while the dendrogram grows beside it. A step is a
// merge.

typedef struct {
    Scene scene;
    Outline outline;
    TreePlot plot;
    HeatMap heat_map;
} TreeScene;

extern const Miniature tree_miniature;

// Where the dendrogram goes, in the area of a frame that is not an overview.
Rect tree_scene_dendrogram_area(const Canvas *canvas, const Scene *scene, Rect area);
