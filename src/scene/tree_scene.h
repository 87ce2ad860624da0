// The merges of a tree: points join in the plot while the dendrogram grows beside it.
#pragma once

#include "draw/list.h"
#include "method/tree/tree.h"
#include "scene/plot.h"
#include "scene/view.h"

// Reference-counted, and safe to draw from many threads at once.
typedef struct TreeScene TreeScene;

// Places along the row of leaves: leaf i lies between i and i + 1.
typedef struct {
    double from, to;
} LeafRange;

typedef struct {
    double merges;    // done, from 0 to rows - 1; a fraction is a merge under way
    size_t k;         // the cut, from 1 to rows
    LeafRange leaves; // those in sight
    double seconds;   // that the plot has turned for
} TreeState;

// What the scene fills, and how large it draws: at a scale of 1, text suits 1280 x 720.
typedef struct {
    Rect area;
    float scale;
} TreeCanvas;

// The tree must be of the plot's points.
TreeScene *tree_scene_new(Plot *plot, Tree *tree);
TreeScene *tree_scene_ref(TreeScene *scene);
void tree_scene_unref(TreeScene *scene);

// Before the first merge, with every leaf in sight. For a `k` of 0 it chooses the cut.
TreeState tree_scene_start(const TreeScene *scene, size_t k);

// Adds to a list that is already begun. The list keeps what it needs of the scene.
void tree_scene_draw(TreeScene *scene, DrawList *list, TreeCanvas canvas, const View *view,
                     TreeState state);

// The film's pace. The merges take tree_scene_time_of(scene, rows - 1) seconds in all.
double tree_scene_merges_at(const TreeScene *scene, double seconds);
double tree_scene_time_of(const TreeScene *scene, double merges);

Rect tree_scene_plot_area(TreeCanvas canvas);
Rect tree_scene_dendrogram_area(TreeCanvas canvas);

// The k of a cut dragged to `point`.
size_t tree_scene_cut_at(const TreeScene *scene, TreeCanvas canvas, TreeState state, Point point);

// Magnifies by `factor`, keeping the leaf at `point` in its place.
LeafRange tree_scene_zoom(const TreeScene *scene, TreeCanvas canvas, TreeState state, Point point,
                          double factor);

// Drags the leaf at `from` to `to`, as far as the ends allow.
LeafRange tree_scene_scroll(const TreeScene *scene, TreeCanvas canvas, TreeState state, Point from,
                            Point to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TreeScene, tree_scene_unref)
