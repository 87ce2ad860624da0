// A draw list as batches of figures, which is all that the CPU and OpenGL are asked to paint.
#pragma once

#include "render/density.h"

enum { BATCH_FIGURES = 1024 };

// A renderer embeds it as its first member.
typedef struct Painter Painter;
struct Painter {
    void (*paint_batch)(Painter *painter);
    void (*paint_marks)(Painter *painter, const CloudPlan *plan); // NULL to have them as figures

    // The batch, in order, and what its figures refer to.
    Figure figures[BATCH_FIGURES];
    size_t count;
    GArray *edges;
    Atlas atlas;
    Image raster; // of the last figure, if that is a FIGURE_RASTER: no other is

    MarkList marks;
    DensityGrid grid;
    GArray *images; // each of the last list's, so that one that stays put is resampled once
};

// `painter` is zeros, but for its functions.
void painter_init(Painter *painter);
void painter_clear(Painter *painter);
void painter_paint(Painter *painter, const DrawList *list);

// The CPU's kernels may rewrite, unchanged, up to a vector of pixels past a row's end.
typedef struct {
    void (*clear)(Image image, Pixel colour);
    void (*paint_batch)(Image image, const Painter *painter);
    void (*paint_marks)(Image image, const CloudPlan *plan, const MarkList *list);
} PaintKernels;

SIMD_DECLARE(PaintKernels, paint_kernels);
