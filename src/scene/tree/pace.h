// How fast merges play. The first are slow enough to follow, and so are the last.
#pragma once

#include "method/tree/tree.h"

double pace_time_of(const Tree *tree, double merges);

// The inverse, which ends at the last merge.
double pace_merges_at(const Tree *tree, double seconds);

// Whether they pass too fast to follow one by one. At a whole number, which a paused window shows
// and a film does not, they never do.
bool pace_is_hurried(const Tree *tree, double merges);
