// Which k of a sweep to suggest, how surely, and why.
#pragma once

#include "method/trial.h"
#include "task/sweep/sweep.h"

// Sets all that from the entries. `can_grow` is whether the rows allow a k above the last.
void sweep_suggest(Sweep *sweep, const Recipe *recipe, const Space *space, const TrialRows *trial,
                   bool can_grow, Job *job);
