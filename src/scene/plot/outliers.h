// Rows and centres that lie beyond the box, and are kept at its edge.
#pragma once

#include "scene/plot/viewport.h"

// If the spot is at the edge, an arrowhead points out of the box, `gap` pixels from it.
void outlier_mark(const Canvas *canvas, const Viewport *viewport, Spot spot, float gap);

// Marks each such row.
void outliers_draw(const Canvas *canvas, const Viewport *viewport);

// Of the rows that are beyond the box along an axis in sight.
size_t outliers_count(const Viewport *viewport);
