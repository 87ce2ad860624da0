// What stands behind a plot's rows: panes, grid lines, ticks and names.
#pragma once

#include "scene/plot/viewport.h"

// Leaves the list clipped to the viewport's frame, ready for the rows.
void axes_draw(const Canvas *canvas, const Viewport *viewport);
