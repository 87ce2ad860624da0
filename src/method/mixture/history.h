// The inside of a MixtureRun: what has been computed so far, which other threads may be reading.
#pragma once

#include "method/mixture/run.h"

struct MixtureRun {
    Observations observations;
    MixtureOptions options;
    GMutex lock; // of `iterations`, whose array moves as it grows
    GPtrArray *iterations;
    MixtureResult result;
    atomic_bool ended;
};

// An iteration owns its `from`, unless it arrives by the means and borrows it from the one before.
void mixture_iteration_free(MixtureIteration *iteration);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MixtureIteration, mixture_iteration_free)

// Takes the iteration, and shows it to readers.
void mixture_run_append(MixtureRun *run, MixtureIteration *iteration);
