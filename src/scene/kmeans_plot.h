// The plot in a k-means picture: rows, centres, and the ways that the centres came.
#pragma once

#include "scene/kmeans_scene.h"

// Lines to the centres are drawn from at most this many rows, evenly spaced.
enum { MOST_SPOKES = 2000 };

void kmeans_plot_draw(const Stage *stage, const Lens *lens, const KmeansShot *shot,
                      const Moment *moment);

// Fills k x dimensions `values` with where the centres are drawn, and returns them.
Matrix moment_centres(const Moment *moment, double *values);
