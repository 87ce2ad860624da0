// An assignment is a pure function of the centres.
#pragma once

#include "util/matrix.h"

#include <stdint.h>

// Gives each point its nearest_centre, but several times faster than asking for each.
// The values must be ones that a run accepts. Uses all threads, or one when called inside a
// parallel region.
void assign_nearest(Matrix points, Matrix centres, uint32_t *labels);
