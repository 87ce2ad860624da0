// A Gaussian mixture fitted from its start to its end, with the history of every iteration.
// Rows, clusters and iterations count from 0 here, and from 1 wherever a person sees them.
#pragma once

#include "method/kmeans/run.h"
#include "method/mixture/mixture.h"

#define MIXTURE_TOLERANCE 1e-6

typedef struct {
    size_t k;
    CovarianceKind covariance;
    Matrix starts;          // k centres, or several sets of k, of which the best is found and run
    const uint32_t *labels; // the rows' clusters in a single start; NULL for the nearest centres
    bool search;      // go on from the best start by splitting and merging, and run what that finds
    uint32_t seed;    // of the search
    double tolerance; // stop when the mean log-likelihood rises by less, or not at all
    size_t max_iterations; // counted from the start or the latest move; 0 for no limit
    GPtrArray *moves;      // of CentreMove, by iteration, or NULL; never changed once set
} MixtureOptions;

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
    size_t start;       // which of the starts was best
    size_t sample_rows; // on which they were tried; 0 if that was all of them, or there was one
} MixtureResult;

// Reference-counted. One thread computes it, while any may read what is there so far.
typedef struct MixtureRun MixtureRun;

// Whether a mixture of this size is within the limits. mixture_run_compute asks too, but a caller
// can refuse before it spends time on starts.
bool mixture_check_size(CovarianceKind kind, size_t k, size_t dimensions, GError **error);

// Copies the starts, and borrows their labels until it is computed. Cheap, and cannot fail: all the
// work and every check is in the computing.
MixtureRun *mixture_run_new(Observations observations, const MixtureOptions *options);
bool mixture_run_compute(MixtureRun *run, Job *job, GError **error);
MixtureRun *mixture_run_ref(MixtureRun *run);
void mixture_run_unref(MixtureRun *run);

// The iterations computed so far. Each stays valid and unchanged for the life of the run.
size_t mixture_run_length(const MixtureRun *run);
const MixtureIteration *mixture_run_iteration(const MixtureRun *run, size_t index);

// NULL until the run has ended.
const MixtureResult *mixture_run_result(const MixtureRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MixtureRun, mixture_run_unref)
