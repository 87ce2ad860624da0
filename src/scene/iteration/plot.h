// The plot of an iteration: rows, centres, and the ways that the centres came.
#pragma once

#include "scene/iteration/iterative.h"

// Lines to the centres are drawn from at most this many rows, evenly spaced.
enum { MOST_SPOKES = 2000 };

void iteration_plot_draw(const IterationPicture *picture);
