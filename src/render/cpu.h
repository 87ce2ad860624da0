// The reference rasteriser.
#pragma once

#include "draw/list.h"

// Opaque pixels, row after row with no padding, each 0xFFRRGGBB in the machine's byte order.
typedef struct {
    uint32_t *pixels;
    int width, height;
} Image;

// Holds the image and working memory. One thread uses it at a time.
typedef struct CpuRenderer CpuRenderer;

CpuRenderer *cpu_renderer_new(void);
void cpu_renderer_free(CpuRenderer *renderer);

// The image lasts until the next call. Large clouds use all threads, or one inside a parallel
// region; the pixels are the same either way.
Image cpu_render(CpuRenderer *renderer, const DrawList *list);

// About the most that a renderer holds for pictures of this size. It ends the program if it cannot
// have that, so ask first where the size may be large.
size_t cpu_render_bytes(int width, int height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpuRenderer, cpu_renderer_free)
