// The minimum spanning tree of a k-d tree's slots.
#pragma once

#include "method/neighbours/kd_tree.h"
#include "util/job.h"

typedef struct {
    double gap;
    uint32_t from, to; // slots
} Edge;

// One edge fewer than the slots, shortest first; free them with g_free. `ranks` are distinct
// numbers, by slot: of equal edges, the one whose higher rank is lowest comes first, and then the
// one whose lower rank is highest. With `floors`, by slot, no edge is shorter than either end's.
Edge *spanning_tree_new(const KdTree *tree, const uint32_t *ranks, const double *floors, Job *job,
                        GError **error);
