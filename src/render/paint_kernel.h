// Figures to pixels. A kernel may rewrite, unchanged, up to a vector of pixels past a row's end.
#pragma once

#include "render/cloud.h"
#include "render/raster.h"
#include "util/simd.h"

typedef struct {
    Image image;
    const Edge *edges;    // for polygons
    const uint8_t *atlas; // for sprites
} PaintTarget;

typedef struct {
    void (*clear)(Image image, Pixel colour);
    void (*figure)(const PaintTarget *target, const Figure *figure);
    void (*marks)(Image image, const CloudPlan *plan, const MarkList *list);
    void (*raster)(Image image, Raster raster);
} PaintKernels;

SIMD_DECLARE(PaintKernels, paint_kernels);
