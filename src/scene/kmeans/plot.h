// The plot in a k-means picture: rows, centres, and the ways that the centres came.
#pragma once

#include "scene/kmeans/playhead.h"

// Lines to the centres are drawn from at most this many rows, evenly spaced.
enum { MOST_SPOKES = 2000 };

void kmeans_plot_draw(const Canvas *canvas, const Viewport *viewport, const Frame *frame,
                      const Moment *moment);
