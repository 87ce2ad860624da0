// How far a plot's box reaches.
#pragma once

#include "scene/plot/ticks.h"
#include "space/space.h"

typedef struct {
    Range ranges[VIEW_AXES]; // in the view: they hold the bulk of the rows, but not far outliers
    float shape[VIEW_AXES];  // the lengths of the ranges in the clustered space, the longest 1
} Extent;

// Takes a pass over the rows.
Extent extent_measure(const Space *space);
