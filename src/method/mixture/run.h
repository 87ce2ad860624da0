// A Gaussian mixture fitted from its start to its end, with the history of every iteration.
// Rows, clusters and iterations count from 0 here, and from 1 wherever a person sees them.
#pragma once

#include "method/kmeans/run.h"
#include "method/mixture/mixture.h"

// Whether a component's rows gave it a shape. Where they did not, the ridge stands in.
typedef enum {
    COMPONENT_SOUND,
    COMPONENT_FLAT,         // its rows do not vary in some direction, as with a constant feature
    COMPONENT_EQUAL_ROWS,   // it has shrunk onto copies of one row
    COMPONENT_TOO_FEW_ROWS, // one, or for a full covariance no more than there are features
    COMPONENT_EMPTY,        // it has no share of any row, and stays where it was
} ComponentState;

// An iteration fits the mixture to the rows' shares, and then shares the rows out anew.
typedef struct {
    Arrival arrival; // by the seeds, the means or by hand
    // What gave the shares: the mixture before, with any move. In iteration 0 it is what a search
    // found. Failing that it has round bells at the start's centres, and no row is shared.
    Mixture *from;
    Mixture *mixture;       // as fitted. The figures below are under this one.
    double log_likelihood;  // the mean over rows
    double rise;            // of that, above `from`; infinite in iteration 0
    ComponentState *states; // k
    size_t *sizes;          // k, by largest share
    uint32_t *class_counts; // k x classes; NULL unless class_counts_fit
    size_t moved;           // rows whose cluster is not that of the last iteration, or of the start
    double purity;          // NaN without classes
} MixtureIteration;

typedef struct {
    bool converged;
    const MixtureIteration *last;
    uint32_t *labels;
    double bic;
    bool collapsed;       // so the BIC says nothing of the data
    size_t *initial_rows; // the k that seeded it; NULL if its centres were not rows
    size_t sample_rows;   // on which its start was chosen; 0 for all of them, or with no choice
} MixtureResult;

// One thread computes it, while any may read what is there so far.
typedef struct MixtureRun MixtureRun;

// Cheap, and cannot fail: all the work and every check is in the computing. The start is not a tree
// or a file, which start_resolve turns into centres.
MixtureRun *mixture_run_new(Observations observations, const MethodOptions *options);
bool mixture_run_compute(MixtureRun *run, Job *job, GError **error);
void mixture_run_free(MixtureRun *run);

// The iterations computed so far. Each stays valid and unchanged for the life of the run.
size_t mixture_run_length(const MixtureRun *run);
const MixtureIteration *mixture_run_iteration(const MixtureRun *run, size_t index);

// NULL until the run has ended.
const MixtureResult *mixture_run_result(const MixtureRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MixtureRun, mixture_run_free)
