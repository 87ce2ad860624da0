#pragma once

#include "method/kmeans/cluster_sums.h"
#include "util/simd.h"

typedef struct {
    // In `totals`, takes each changed row from its former cluster and adds it to that of its label.
    void (*transfer)(const ClusterSums *sums, const Change *changes, size_t count,
                     const uint32_t *labels, Matrix totals);
} ClusterSumsKernels;

SIMD_DECLARE(ClusterSumsKernels, cluster_sums_kernels);
