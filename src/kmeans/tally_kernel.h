#pragma once

#include "kmeans/tally.h"
#include "util/simd.h"

typedef struct {
    // In `totals`, takes each changed row from its former cluster and adds it to that of its label.
    void (*transfer)(const Tally *tally, const Change *changes, size_t count,
                     const uint32_t *labels, Matrix totals);
} TallyKernels;

SIMD_DECLARE(TallyKernels, tally_kernels);
