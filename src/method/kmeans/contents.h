// What each cluster holds: its mean row and its classes. Labels run from 0 to k - 1.
#pragma once

#include "method/kmeans/run.h"

// Fills k x columns `means` with each cluster's mean row: NaN for an empty cluster.
void cluster_means(Matrix values, const uint32_t *labels, size_t k, double *means);

// Fills k x classes `counts`.
void cluster_class_counts(Observations observations, const uint32_t *labels, size_t k,
                          uint32_t *counts);

double purity_of_counts(const uint32_t *counts, size_t k, size_t class_count);

// The purity of one cluster that holds every row; NaN without classes.
double purity_baseline(Observations observations);
