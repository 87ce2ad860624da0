// Where each cluster lies and how far its rows are from there, in all the features.
#pragma once

#include "method/clustering.h"
#include "space/space.h"

// Each array has an entry a cluster.
typedef struct {
    Matrix means;          // as full points; NaN for an empty cluster
    double *distance_sums; // of its rows from its mean
    double *square_sums;   // of the same distances
} Spread;

// Two passes over the rows. `distances` may be NULL, or receives each row's; NaN for noise.
Spread spread_measure(const Space *space, const Clustering *clustering, double *distances,
                      Job *job);
void spread_clear(Spread *spread);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spread, spread_clear)
