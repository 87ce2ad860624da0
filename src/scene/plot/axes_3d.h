// The axes of a plot in three dimensions.
#pragma once

#include "scene/plot/viewport.h"

// Nothing jumps as the box turns: a pane comes and goes edge-on, and labels fade from edge to edge.
void axes_3d_draw(const Canvas *canvas, const Viewport *viewport);
