// Which k the data shows, if any.
#pragma once

#include "method/sweep/sweep.h"

// Sets `suggested_k` and `reason` from the entries. `can_grow` tells whether the data allows a k
// beyond the last entry.
void sweep_suggest(Sweep *sweep, Matrix points, bool can_grow, Job *job);
