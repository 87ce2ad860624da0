// How far a plot's box reaches.
#pragma once

#include "scene/plot/ticks.h"
#include "space/space.h"

// Fills the range of the view that the box covers along each axis, and the box's sides in the
// clustered space, the longest being 1. It holds the bulk of the rows, but not far outliers.
void extent_measure(const Space *space, Range ranges[VIEW_AXES], float shape[VIEW_AXES]);
