// How good a clustering is. Labels run from 0 to k - 1, from k-means or from a tree's cut.
#pragma once

#include "method/scores/agreement.h"

// The most rows whose silhouette is exact: in a sweep, and in the summary of one clustering.
enum { SILHOUETTE_SWEEP_LIMIT = 20000, SILHOUETTE_SUMMARY_LIMIT = 5000 };

// A score that is not defined (one cluster, a cluster for each row, no classes) is NaN.
typedef struct {
    double silhouette;
    size_t silhouette_rows; // how many rows it was measured on: all of them, or a sample
    double calinski_harabasz;
    double davies_bouldin;
    double purity;
    double adjusted_rand;
} Scores;

// The silhouette is exact up to `silhouette_limit` rows, and from a seeded sample beyond; 0 skips
// it. Above 16 dimensions the limit shrinks to keep the cost the same, but not below 500. The other
// scores take a few passes over the rows, and one over all pairs of clusters.
bool scores_measure(Scores *scores, Observations observations, const uint32_t *labels, size_t k,
                    size_t silhouette_limit, Job *job, GError **error);
