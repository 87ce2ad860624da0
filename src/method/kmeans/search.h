// The search for centres that are better than those of a local minimum.
#pragma once

#include "method/kmeans/partition.h"

// Whether one sse is below another by more than rounding could explain.
static inline bool sse_is_lower(double sse, double other)
{
    return sse < other * (1 - 1e-10);
}

// The partition must hold the rows of `centres`, and is left holding others. If the search does
// better it rewrites them, each numbered as the old centre that it is nearest to where it can be.
// Its effort is counted, never timed, so the answer depends on the data and the seed alone.
bool search_centres(Partition *partition, Matrix centres, uint32_t seed, bool *improved, Job *job,
                    GError **error);

// Converges from `centres` and mends only their large faults, in a small part of the time. Sets
// each point's label.
bool search_briefly(Matrix points, Matrix centres, uint32_t seed, uint32_t *labels, Job *job,
                    GError **error);
