// Each cluster's size, mean, sse and classes, kept up to date from the rows that change cluster.
//
// Sums are of offsets from an anchor inside the cluster, so data far from zero loses no digits.
// A cluster is summed afresh when what has passed through its sums dwarfs what is left in them.
// The order of every sum depends on the data alone, not on threads or the instruction set.
#pragma once

#include "method/clustering.h"
#include "method/kmeans/fast/bounds.h"
#include "util/simd.h"

// The columns of a cluster's totals. The offsets, one a dimension, are followed by class counts.
// The traffic sums the squares of all rows that have joined or left, and so bounds the rounding.
enum { TOTAL_SIZE, TOTAL_SQUARES, TOTAL_TRAFFIC, TOTAL_OFFSETS };

typedef struct {
    Observations observations;
    const uint32_t *weights; // as in Bounds
    Matrix anchors;
    Matrix totals;
    Matrix parts[MOST_ROW_SHARES]; // what each share of rows adds to the totals; made on demand
    bool *touched; // shares x clusters: whether the part has anything, in this update
    bool counted;  // false until the first update after a reset
} ClusterSums;

// For up to `capacity` clusters, all empty.
void cluster_sums_init(ClusterSums *sums, Observations observations, size_t capacity);
void cluster_sums_clear(ClusterSums *sums);

// Forgets the sums and their rounding errors. The next update counts every row.
void cluster_sums_reset(ClusterSums *sums);

// Call the first before the bounds are updated to `centres`, and the second after.
Listener cluster_sums_listen(ClusterSums *sums, Matrix centres);
void cluster_sums_finish(ClusterSums *sums, const uint32_t *labels);

size_t cluster_sums_size(const ClusterSums *sums, size_t cluster);

// The cluster must not be empty. The mean of equal rows is exactly that row.
void cluster_sums_mean(const ClusterSums *sums, size_t cluster, double *mean);

// The sum of squared distances from each row to its cluster's row of `centres`.
double cluster_sums_sse(const ClusterSums *sums, Matrix centres);

// Fills k x classes `counts`.
void cluster_sums_class_counts(const ClusterSums *sums, size_t k, uint32_t *counts);

typedef struct {
    // In `totals`, takes each changed row from its former cluster and adds it to that of its label.
    void (*transfer)(const ClusterSums *sums, const Change *changes, size_t count,
                     const uint32_t *labels, Matrix totals);
} ClusterSumsKernels;

SIMD_DECLARE(ClusterSumsKernels, cluster_sums_kernels);
