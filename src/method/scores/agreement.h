// How well clusters agree with the true classes. Noise is one more cluster, and rows that have no
// class do not count.
#pragma once

#include "method/clustering.h"

// Both are NaN without classes.
typedef struct {
    double purity; // the share of the rows that are of their cluster's largest class
    double adjusted_rand;
} Agreement;

// Takes time and memory in proportion to the rows, however many clusters and classes there are.
Agreement agreement_measure(Observations observations, const uint32_t *labels, size_t k);

// From a table of k x classes.
double purity_of_counts(const uint32_t *counts, size_t k, size_t class_count);

// The purity of one cluster that holds every row; NaN without classes.
double purity_baseline(Observations observations);
