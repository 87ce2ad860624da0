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
