// The merges of a tree: points join in the plot while the dendrogram grows beside it. A step is a
// merge.
#pragma once

#include "scene/tree/plot.h"

typedef struct {
    Scene scene;
    Outline outline;
    TreePlot plot;
    HeatMap heat_map;
} TreeScene;

// Where the dendrogram goes, in the area of a frame that is not an overview.
Rect tree_scene_dendrogram_area(const Canvas *canvas, const Scene *scene, Rect area);
