// What stands behind a plot's rows: panes, grid lines, ticks and names.
#pragma once

#include "scene/plot/viewport.h"

// What the plot would otherwise not show truly, such as "2 far rows at the edge". The caller frees
// it. It may be empty.
char *axes_remarks(const Canvas *canvas, const Viewport *viewport);

// With the marks of far rows, and the remarks. Leaves the list clipped to the viewport's frame,
// ready for the rows.
void axes_draw(const Canvas *canvas, const Viewport *viewport);

// For what follows the rows, such as centres, whose rims may reach past the frame. It does nothing
// in a plot that is zoomed or panned, where they may lie anywhere.
void axes_widen_clip(const Canvas *canvas, const Viewport *viewport);

// The axes of a plot in three dimensions.

// Nothing jumps as the box turns: a pane comes and goes edge-on, and labels fade from edge to edge.
void axes_3d_draw_panes(const Canvas *canvas, const Viewport *viewport);

// They keep clear of `taken`.
void axes_3d_draw_labels(const Canvas *canvas, const Viewport *viewport, Rect taken);

// Rows and centres that lie beyond the box, and are kept at its edge.

// If the spot is at the edge, an arrowhead points out of the box, `gap` pixels from it.
void outlier_mark(const Canvas *canvas, const Viewport *viewport, Spot spot, float gap);

// Marks each such row.
void outliers_draw(const Canvas *canvas, const Viewport *viewport);

// Of the rows that are beyond the box along an axis in sight.
size_t outliers_count(const Viewport *viewport);
