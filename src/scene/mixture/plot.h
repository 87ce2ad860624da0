// The bells in a plot: two rings each, at one and two standard deviations, or on a strip a curve.
#pragma once

#include "scene/iteration/iterative.h"
#include "scene/mixture/bell.h"

// Each takes k bells. Their insides go behind the rows, and their lines in front.
void bells_fill(const IterationPicture *picture, const Bell *bells);
void bells_trace(const IterationPicture *picture, const Bell *bells);

// Whether an iteration begins with seeds alone. After a search, even the first has whole bells.
static inline bool begins_with_seeds(const Scene *scene, size_t index)
{
    return index == 0 && !scene_options(scene)->best;
}
