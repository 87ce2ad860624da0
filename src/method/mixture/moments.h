// One pass over the rows shares them out and sums all that the next fit needs, so the shares are
// never stored.
#pragma once

#include "method/mixture/mixture.h"
#include "util/job.h"

#include <stdint.h>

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
