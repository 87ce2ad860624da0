// The axes of a plot in three dimensions.
#pragma once

#include "scene/plot/viewport.h"

// Nothing jumps as the box turns: a pane comes and goes edge-on, and labels fade from edge to edge.
void axes_3d_draw_panes(const Canvas *canvas, const Viewport *viewport);

// They keep clear of `taken`.
void axes_3d_draw_labels(const Canvas *canvas, const Viewport *viewport, Rect taken);
