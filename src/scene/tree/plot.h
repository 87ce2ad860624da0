// A tree inside the plot: rows take their colour as they join, and each merge shows what its
// linkage measures.
#pragma once

#include "scene/plot/viewport.h"
#include "scene/tree/picture.h"

typedef struct {
    const Plot *plot; // borrowed, as is the tree
    const Tree *tree;
    _Atomic uint64_t *farthest; // by merge, for complete linkage: its two rows, once they are drawn
    Spot *centres;              // by merge
    uint32_t *joins;            // by row: the node of its first merge
    GArray *landmarks;          // of uint32_t: the merges large enough to leave a trail, as nodes
} TreePlot;

void tree_plot_init(TreePlot *tree_plot, const Plot *plot, const Tree *tree);
void tree_plot_clear(TreePlot *tree_plot);

void tree_plot_draw(const TreePlot *tree_plot, const TreePicture *picture,
                    const Viewport *viewport);
