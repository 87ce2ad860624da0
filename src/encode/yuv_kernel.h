// RGB to YCbCr 4:2:0 by the BT.601 matrix, the one that untagged files are taken to have.
#pragma once

#include "render/cpu.h"
#include "util/simd.h"

typedef struct {
    // The image's sides are even. Full range is JPEG's 0 to 255, and otherwise luma is 16 to 235.
    void (*convert)(Image image, bool full_range, uint8_t *const planes[3], const int strides[3]);
} YuvKernels;

SIMD_DECLARE(YuvKernels, yuv_kernels);
