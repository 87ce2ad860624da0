// Each cluster's size, mean, sse and classes, kept up to date from the rows that change cluster.
//
// Sums are of offsets from an anchor inside the cluster, so data far from zero loses no digits.
// A cluster is summed afresh when what has passed through its sums dwarfs what is left in them.
// The order of every sum depends on the data alone, not on threads or the instruction set.
#pragma once

#include "method/clustering.h"
#include "util/simd.h"

#define NO_CLUSTER UINT32_MAX

typedef struct {
    uint32_t row;
    uint32_t former; // its cluster until now
} Change;

// The rows are split into shares, in the same way for any number of threads.
enum { MOST_ROW_SHARES = 32 };

// The columns of a cluster's totals. The offsets, one a dimension, are followed by class counts.
// The traffic sums the squares of all rows that have joined or left, and so bounds the rounding.
enum { TOTAL_SIZE, TOTAL_SQUARES, TOTAL_TRAFFIC, TOTAL_OFFSETS };

typedef struct {
    Observations observations;
    const uint32_t *weights; // how many rows each point stands for; NULL for one each
    Matrix anchors;
    Matrix totals;
    Matrix parts[MOST_ROW_SHARES]; // what each share of rows adds to the totals; made on demand
    bool *touched; // shares x clusters: whether the part has anything, in this update
    bool counted;  // false until the first update after a reset
} ClusterSums;

// For up to `capacity` clusters, all empty.
void cluster_sums_init(ClusterSums *sums, Observations observations, const uint32_t *weights,
                       size_t capacity);
void cluster_sums_clear(ClusterSums *sums);

// Forgets the sums and their rounding errors. The next update must add every row afresh.
void cluster_sums_reset(ClusterSums *sums);

// An update, to the rows of `centres`. One thread adds a share's changes, in order.
void cluster_sums_begin(ClusterSums *sums, Matrix centres);
void cluster_sums_add(ClusterSums *sums, size_t share, const Change *changes, size_t count,
                      const uint32_t *labels);
void cluster_sums_finish(ClusterSums *sums, const uint32_t *labels);

static inline size_t cluster_sums_size(const ClusterSums *sums, size_t cluster)
{
    return (size_t)matrix_row(sums->totals, cluster)[TOTAL_SIZE];
}

static inline uint32_t cluster_sums_class_size(const ClusterSums *sums, size_t cluster,
                                               size_t class)
{
    return (uint32_t)matrix_row(sums->totals,
                                cluster)[TOTAL_OFFSETS + sums->anchors.columns + class];
}

// The cluster must not be empty. The mean of equal rows is exactly that row.
void cluster_sums_mean(const ClusterSums *sums, size_t cluster, double *mean);

// The sum of squared distances from each row to its cluster's row of `centres`.
double cluster_sums_sse(const ClusterSums *sums, Matrix centres);

typedef struct {
    // In `totals`, takes each changed row from its former cluster and adds it to that of its label.
    void (*transfer)(const ClusterSums *sums, const Change *changes, size_t count,
                     const uint32_t *labels, Matrix totals);
} ClusterSumsKernels;

SIMD_DECLARE(ClusterSumsKernels, cluster_sums_kernels);
