// How hard the search tries. It counts iterations and never reads a clock, so that its answer is
// the same on every machine.
#pragma once

#include "util/matrix.h"

// All in iterations.
typedef struct {
    double allowed;
    double spent;
    double lookup_cost; // of measuring one point against every centre without the vector kernel
} Effort;

Effort effort_for(Matrix points, size_t k);
