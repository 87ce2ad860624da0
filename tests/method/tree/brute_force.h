// Bottom-up clustering straight from the definitions, in cubic time.
#pragma once

#include "method/tree/tree.h"

// The rows - 1 merges, to free with g_free. With `forced` merges, it makes those instead, and
// checks that each joins a closest pair at the right height: how to check a tree that has near
// ties.
Merge *brute_force_merges(Matrix points, Linkage linkage, const Merge *forced);
