// A tree inside the plot: rows take their colour as they join, and centres glide together.
#pragma once

#include "scene/lens.h"
#include "scene/tree_shot.h"

typedef struct {
    Plot *plot;
    Spot *centres;     // by merge
    uint32_t *joins;   // by row: the node of its first merge
    GArray *landmarks; // of uint32_t: the merges large enough to leave a trail, as nodes
} TreePlot;

// Takes the reference to `plot`.
void tree_plot_init(TreePlot *tree_plot, Plot *plot, const Tree *tree);
void tree_plot_clear(TreePlot *tree_plot);

void tree_plot_draw(const TreePlot *tree_plot, const TreeShot *shot, const View *view, Rect area);
