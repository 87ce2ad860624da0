#pragma once

#include "render/cloud_marks.h"
#include "util/simd.h"

typedef struct {
    // Those in sight from `first`, a multiple of MAX_LANES, up to `end`. Returns how many.
    size_t (*list_points)(const CloudPlan *plan, size_t first, size_t end, Mark *marks);
} MarkKernels;

SIMD_DECLARE(MarkKernels, mark_kernels);
