// The axes of a plot in three dimensions.
#pragma once

#include "scene/lens.h"

// Nothing jumps as the box turns: a pane comes and goes edge-on, and labels fade from edge to edge.
void box_axes_draw(const Stage *stage, const Lens *lens);
