// What stands behind a plot's rows: panes, grid lines, ticks and names.
#pragma once

#include "scene/plot/viewport.h"

// A rectangle that shows a range of values each way, as a flat plot or a chart does.
typedef struct {
    Rect frame;
    Range x, y;
    Ticks levels; // of y
    float margin; // on the frame's left, for their labels
} Graph;

enum { LEVEL_GAP = 8 };

Point graph_place(const Graph *graph, double x, double y);

// A line across it at each level, with its label.
void graph_draw_levels(const Canvas *canvas, const Graph *graph);

// What the plot would otherwise not show truly, such as "2 far rows at the edge". It may be empty.
const char *axes_remarks(const Canvas *canvas, const Viewport *viewport);

// With the marks of far rows, and the remarks. Leaves the list clipped to the viewport's frame,
// ready for the rows.
void axes_draw(const Canvas *canvas, const Viewport *viewport);

// For what follows the rows, such as centres, whose rims may reach past the frame. It does nothing
// in a plot that is zoomed or panned, where they may lie anywhere.
void axes_widen_clip(const Canvas *canvas, const Viewport *viewport);

// If the spot is kept at the box's edge, an arrowhead points out of the box, `gap` pixels from it.
void axes_mark_far(const Canvas *canvas, const Viewport *viewport, Spot spot, float gap);

// For axes_draw. Nothing jumps as the box turns: labels fade from edge to edge.
void axes_3d_draw(const Canvas *canvas, const Viewport *viewport);
