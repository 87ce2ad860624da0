// The inside of a Run: what has been computed so far, which other threads may be reading.
#pragma once

#include "method/kmeans/run.h"

struct Run {
    Observations observations;
    MethodOptions options;
    size_t *initial_rows;
    GMutex lock; // of `iterations`, whose array moves as it grows
    GPtrArray *iterations;
    double sse_before_search;
    Clustering *_Atomic result;
};

// An iteration with room for its centres. It has its own copy of `from`, unless it arrives by the
// means, which it borrows from the iteration before.
Iteration *iteration_new(Arrival arrival, Matrix from, GError **error);
void iteration_free(Iteration *iteration);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Iteration, iteration_free)

// Takes the iteration, and shows it to readers.
void run_append(Run *run, Iteration *iteration);
