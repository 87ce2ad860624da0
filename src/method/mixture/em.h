// Expectation-maximisation: share the rows out among the components, and fit those to their shares.
#pragma once

#include "method/mixture/moments.h"
#include "method/mixture/run.h"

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
