// What stands behind a plot's rows: panes, grid lines, ticks and names.
#pragma once

#include "scene/lens.h"

// Leaves the list clipped to the lens's frame, ready for the rows.
void axes_draw(const Stage *stage, const Lens *lens);
