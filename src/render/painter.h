// A draw list as figures and rasters, which is all that the CPU and OpenGL are asked to paint.
#pragma once

#include "render/density.h"

typedef struct Painter Painter;

typedef struct {
    void (*figure)(Painter *painter, Figure figure); // it empties `edges` when it has used them
    void (*marks)(Painter *painter, const CloudPlan *plan);
    void (*raster)(Painter *painter, Raster raster);
    void (*flush)(Painter *painter); // before the atlas is emptied; NULL if no figure is kept
} PainterType;

// A renderer embeds it as its first member.
struct Painter {
    const PainterType *type;
    Atlas atlas;
    GArray *edges; // of polygons
    MarkList marks;
    DensityGrid grid;
    RasterCache images;
};

void painter_init(Painter *painter, const PainterType *type);
void painter_clear(Painter *painter);
void painter_paint(Painter *painter, const DrawList *list);

// The CPU's kernels may rewrite, unchanged, up to a vector of pixels past a row's end.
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
