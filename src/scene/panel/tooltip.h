// Cards that describe what is under the pointer, in the file's own units.
#pragma once

#include "method/clustering.h"
#include "scene/plot/viewport.h"

// In both, `clustering` is NULL while rows have no cluster.

// Nothing is drawn if no row is near.
void tooltip_row(const Canvas *canvas, const Viewport *viewport, Point pointer,
                 const Clustering *clustering);

// Takes a pass over the rows, for the means.
void tooltip_cluster(const Canvas *canvas, const Viewport *viewport, Point pointer,
                     const Clustering *clustering, size_t cluster);
