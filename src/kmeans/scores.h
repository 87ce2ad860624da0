// How good a clustering is. Labels run from 0 to k - 1, from k-means or from a tree's cut.
#pragma once

#include "kmeans/run.h"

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

// The silhouette is exact up to `silhouette_limit` rows, and from a seeded sample beyond; a limit
// of 0 skips it. Above 16 dimensions the limit shrinks to keep the cost the same, but not below
// 500.
bool scores_measure(Scores *scores, Observations observations, const uint32_t *labels, size_t k,
                    size_t silhouette_limit, Job *job, GError **error);

// Fills k x columns `means` with each cluster's mean row: NaN for an empty cluster.
void cluster_means(Matrix values, const uint32_t *labels, size_t k, double *means);

// Fills k x classes `counts`.
void cluster_class_counts(Observations observations, const uint32_t *labels, size_t k,
                          uint32_t *counts);

double purity_of_counts(const uint32_t *counts, size_t k, size_t class_count);

// The purity of one cluster that holds every row; NaN without classes.
double purity_baseline(Observations observations);
