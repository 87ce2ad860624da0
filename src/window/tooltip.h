// Cards that describe what is under the pointer, in the file's own units.
#pragma once

#include "method/kmeans/run.h"
#include "scene/lens.h"

// Nothing is drawn if no row is near. `labels` is NULL while rows have no cluster.
void tooltip_row(const Stage *stage, const Lens *lens, Point pointer, const uint32_t *labels);

// Takes a pass over the rows, for the means.
void tooltip_cluster(const Stage *stage, const Lens *lens, Point pointer,
                     const Iteration *iteration, size_t cluster, const uint32_t *labels);
