// A good clustering for each of several k, with its scores, and the k to suggest.
#pragma once

#include "method/kmeans/run.h"
#include "method/scores/scores.h"

typedef struct {
    size_t k;
    Clustering *clustering; // borrowed from the run
    Run *run;               // ended; run_options gives what reproduces it
    Scores scores;
} SweepEntry;

// Immutable and reference-counted.
typedef struct {
    SweepEntry *entries; // by rising k
    size_t count;
    size_t suggested_k; // 0 when the data shows no clear one
    char *reason;       // a sentence, for either case
} Sweep;

// `ks` rises. Those above the number of distinct rows are left out, which is an error only if none
// remains. `base` gives the seed, the generator, the restarts and the stopping rule.
Sweep *sweep_new(Observations observations, const size_t *ks, size_t count,
                 const MethodOptions *base, Job *job, GError **error);
Sweep *sweep_ref(Sweep *sweep);
void sweep_unref(Sweep *sweep);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sweep, sweep_unref)
