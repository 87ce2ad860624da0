// Expectation-maximisation: share the rows out among the components, and fit those to their shares.
#pragma once

#include "method/iterative/run.h"
#include "method/mixture/mixture.h"
#include "method/options.h"
#include "util/job.h"

#include <stdint.h>

// One pass over the rows shares them out and sums all that the next fit needs, so the shares are
// never stored.

// A component's moments are sums over the rows, weighted by their shares: of 1, of the d offsets
// from its anchor, and then of the offsets' products. Those are the lower triangle, row after row,
// for a covariance matrix, and otherwise the d squares.
enum { MOMENT_TOTAL, MOMENT_OFFSETS };

typedef struct {
    Matrix points;
    CovarianceKind kind;
    Matrix anchors; // k x d. Offsets from a place near the mean keep the digits of a small spread.
    Matrix sums;    // a row for each component
    double log_likelihood; // the mean over rows
    size_t *sizes;         // by largest share
    size_t moved;          // rows whose label changed
} Moments;

void moments_init(Moments *moments, Matrix points, CovarianceKind kind, size_t k);
void moments_clear(Moments *moments);

// With each row wholly in the cluster of its label. Sets only the sums.
void moments_of_labels(Moments *moments, const uint32_t *labels, const Job *job);

// With the rows shared out by the mixture. Unless `labels` is NULL, it brings them up to date and
// sets `sizes` and `moved`. Both leave nonsense if the job is cancelled.
void moments_of_shares(Moments *moments, const Mixture *mixture, uint32_t *labels, const Job *job);

// For its BIC to count, a bell needs this many times the fewest rows that could give it a shape.
// Among all the ways to pick fewer, some lie nearly flat by chance.
enum { AMPLE_ROWS = 2 };

typedef struct {
    Moments moments;     // of the shares as they stand
    uint32_t *labels;    // each row's largest share
    Matrix extent;       // two rows: each feature's least and greatest value
    double variance;     // the features' mean variance
    const double *steps; // borrowed
} Em;

// No bell will be narrower than `steps`, which has one for each feature, or is NULL.
bool em_init(Em *em, Matrix points, CovarianceKind kind, size_t k, const double *steps,
             GError **error);
void em_clear(Em *em);

// Gives each row wholly to the cluster of its label or, if `labels` is NULL, to its nearest centre.
// Returns the mixture to be fitted: equal, round bells at those centres.
Mixture *em_start(Em *em, Matrix centres, const uint32_t *labels, const Job *job, GError **error);

// The M step. A component that has no share of any row keeps its mean and covariance.
void em_fit(const Em *em, Mixture *mixture);

// The E step. It leaves the labels as they were unless told to `relabel`.
bool em_share(Em *em, const Mixture *mixture, bool relabel, const Job *job, GError **error);

ComponentState em_component_state(const Em *em, const Mixture *mixture, size_t cluster);

// How many components have a likelihood that says nothing of the data: those that rest on less than
// `least_supply` times the fewest rows for a shape, and those that are flatter than the others.
size_t em_collapsed(const Em *em, const Mixture *mixture, double least_supply);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Em, em_clear)

// Choosing where a run starts, and with which kind of covariance.

typedef struct {
    CovarianceKind kind; // never COVARIANCE_AUTO
    uint32_t seed;
    Mixture *mixture;   // for mixture_free: what `best` found, to go on from; else NULL
    size_t sample_rows; // on which it was chosen; 0 if that was all of them, or there was no choice
} MixtureStart;

// Runs each start briefly with each kind of covariance that the options allow, and takes the lowest
// BIC that is not of a collapsed fit. Its effort is counted, never timed, so the choice depends on
// the data and the options alone. `steps` are as for em_init.
bool mixture_choose_start(Matrix points, const MethodOptions *options, const double *steps,
                          MixtureStart *start, Job *job, GError **error);

// Such a fit is one of many, so it is made sooner, and its bells are at least a step wide.
static inline bool mixture_is_compared(const MethodOptions *options)
{
    return options->best || options->among_trials;
}

// A run is computed once. Its result has each row in the cluster of its largest share.
bool mixture_compute(Run *run, Job *job, GError **error);

static inline double mixture_run_bic(const Run *run)
{
    const Iteration *last = run_latest(run);
    return mixture_bic(last->mixture, last->log_likelihood, run->observations.points.rows);
}

// As in the table of methods.
bool mixture_print(const Fit *fit, ReportStyle style, Job *job, GError **error);
void mixture_print_json(const Fit *fit);
void mixture_warn(const Fit *fit, bool printed);
