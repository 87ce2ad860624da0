// The inside of a Run: what has been computed so far, which other threads may be reading.
#pragma once

#include "method/kmeans/run.h"
#include "util/shared_list.h"

struct Run {
    Observations observations;
    MethodOptions options;
    size_t *initial_rows;
    SharedList *iterations;
    double sse_before_search;
    Clustering *_Atomic result;
};

// An iteration with room for its centres. It has its own copy of `from`, unless it arrives by the
// means, which it borrows from the iteration before.
Iteration *iteration_new(Arrival arrival, Matrix from, GError **error);
void iteration_free(Iteration *iteration);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Iteration, iteration_free)
