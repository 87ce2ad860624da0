// Expectation-maximisation: share the rows out among the components, and fit those to their shares.
#pragma once

#include "method/mixture/moments.h"
#include "method/mixture/run.h"

typedef struct {
    Moments moments;  // of the shares as they stand
    uint32_t *labels; // each row's largest share
    Matrix extent;    // two rows: each feature's least and greatest value
    double variance;  // the features' mean variance
} Em;

bool em_init(Em *em, Matrix points, CovarianceKind kind, size_t k, GError **error);
void em_clear(Em *em);

// Gives each row wholly to its nearest centre. Returns the mixture to be fitted: equal, round bells
// at those centres.
Mixture *em_start(Em *em, Matrix centres, const Job *job, GError **error);
// The same, with each row in the cluster that the Em's labels give it.
Mixture *em_start_from_labels(Em *em, Matrix centres, const Job *job, GError **error);

// The M step. A component that has no share of any row keeps its mean and covariance.
void em_fit(const Em *em, Mixture *mixture);

// The E step. It leaves the labels as they were unless told to `relabel`.
bool em_share(Em *em, const Mixture *mixture, bool relabel, const Job *job, GError **error);

// Those along which the ridge is all the spread that a component has.
size_t em_flat_axes(const Em *em, const Mixture *mixture, size_t cluster);
ComponentState em_component_state(const Em *em, const Mixture *mixture, size_t cluster);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Em, em_clear)
