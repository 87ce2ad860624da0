// How good a clustering is. Distances are in all the features, also where three components were
// clustered, and noise is left out.
#pragma once

#include "method/scores/agreement.h"
#include "space/space.h"

// The most rows whose silhouette is exact: in a sweep, and in the summary of one clustering.
enum { SILHOUETTE_SWEEP_LIMIT = 20000, SILHOUETTE_SUMMARY_LIMIT = 5000 };

// A score that is not defined (one cluster, a cluster for each row, no classes) is NaN.
typedef struct {
    double silhouette;
    size_t silhouette_rows; // how many rows it was measured on: all but the noise, or a sample
    double calinski_harabasz;
    double davies_bouldin;
    double purity;
    double adjusted_rand;
} Scores;

// Fills one for each of `count` clusterings of the space, whose silhouettes cost as much as one.
// That is exact up to `silhouette_limit` rows, and from a seeded sample beyond. Above 16 features
// the limit shrinks to keep the cost the same, but not below 500. The other scores take a few
// passes over the rows.
bool scores_measure(Scores *scores, const Space *space, const Clustering *const *clusterings,
                    size_t count, size_t silhouette_limit, Job *job, GError **error);
