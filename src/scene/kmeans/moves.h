// What a move of the centres leaves behind, which only the pictures tell.
#pragma once

#include "method/kmeans/run.h"

// The sum of squares once an iteration's centres have moved, with the rows as it assigned them.
double sse_after_move(const Run *run, size_t index);

// The iteration that follows on from this one's means; NULL if there is none yet, or it jumps.
const Iteration *iteration_following(const Run *run, size_t index);
