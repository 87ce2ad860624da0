// What a linkage measures between rows, drawn in the plot. Those that measure between centres are
// drawn by plot.c.
#pragma once

#include "scene/tree/plot.h"

// Of the pairs that average linkage measures, at most this many are drawn.
enum { MOST_DRAWN_PAIRS = 64 };

// How far a merge has got when its lines meet.
#define MEASURE_GROWN 0.7F

static inline bool linkage_measures_centres(Linkage linkage)
{
    return linkage == LINKAGE_CENTROID || linkage == LINKAGE_MEDIAN || linkage == LINKAGE_WARD;
}

// The two rows of a node's merge, for single and complete linkage and Genie.
RowPair measure_rows(const TreePlot *tree_plot, size_t node);

// The line between them, as it stays once the merge is made.
void measure_draw_trail(const TreePlot *tree_plot, const TreePicture *picture,
                        const Viewport *viewport, size_t node);

// The merge that the caption tells of: its lines grow from both ends, and their rows are ringed.
void measure_draw_merge(const TreePlot *tree_plot, const TreePicture *picture,
                        const Viewport *viewport);
