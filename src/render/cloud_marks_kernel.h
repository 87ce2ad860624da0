#pragma once

#include "render/cloud_marks.h"
#include "util/simd.h"

// Those that list marks return how many.
typedef struct {
    size_t (*list_points)(const CloudPlan *plan, Mark *marks);
    void (*thin_points)(const CloudPlan *plan, size_t first, size_t end, uint64_t *cells);
    size_t (*list_cells)(const CloudPlan *plan, const MarkGrid *grid, int row, Mark *marks);
} MarkKernels;

SIMD_DECLARE(MarkKernels, mark_kernels);
