// The inside of a MixtureRun: what has been computed so far, which other threads may be reading.
#pragma once

#include "method/mixture/run.h"
#include "util/shared_list.h"

struct MixtureRun {
    Observations observations;
    MethodOptions options;
    SharedList *iterations;
    MixtureResult result;
    atomic_bool ended;
};

// An iteration owns its `from`, unless it arrives by the means and borrows it from the one before.
void mixture_iteration_free(MixtureIteration *iteration);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MixtureIteration, mixture_iteration_free)
