// The random permutations of MATLAB, NumPy and Python, so that a run can match a program in each.
#pragma once

#include "method/kmeans/run.h"

// The first `count` entries of that generator's permutation of 0 to n - 1, in O(n) time.
void permutation_start(RngKind kind, uint32_t seed, size_t n, size_t count, size_t *entries);
