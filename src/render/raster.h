// Ready-made pixels with a place in the picture: an image item resampled, or a cloud's density.
#pragma once

#include "render/cpu.h"
#include "render/figure.h"
#include "util/memory.h"

#include <string.h>

typedef struct {
    Image image;   // with straight alpha, and MAX_LANES spare pixels at its end
    Sprite sprite; // from a place in the picture to its pixel there
    PixelBox box;  // the part of the picture to paint, all of which it covers
} Raster;

// Each pixel gets the mean of the bitmap over its area. The pixels are for g_free.
Raster raster_of_image(const Item *item);

// Resampling by area, for glyphs and images.

// The part of a source, along one axis and in its own pixels, that falls on one pixel of the
// picture.
typedef struct {
    float from, to;
} Stretch;

static inline float stretch_share(Stretch stretch, int at)
{
    return MIN((float)at + 1, stretch.to) - MAX((float)at, stretch.from);
}

// Adds up rows of `width` bytes, each by its share.
static inline void stretch_sum_rows(const uint8_t *bytes, int width, Stretch rows,
                                    float *restrict sums)
{
    memset(sums, 0, width * sizeof *sums);
    for (int row = (int)rows.from; (float)row < rows.to; row++) {
        const uint8_t *values = bytes + (ptrdiff_t)row * width;
        float share = stretch_share(rows, row);
        for (int column = 0; column < width; column++)
            sums[column] += share * (float)values[column];
    }
}

// Working memory that the picture's size decides, kept from frame to frame.

// With some to spare, since a window that is being enlarged will soon ask again.
static inline size_t scratch_room(size_t count)
{
    return count + count / 4;
}

// `block` if it holds `count` elements, or else a new, uninitialised one in its place. Free it with
// memory_free.
static inline void *scratch_reserve(void *block, size_t *capacity, size_t count, size_t size)
{
    if (count <= *capacity)
        return block;
    memory_free(block);
    *capacity = scratch_room(count);
    GError *error = NULL;
    block = memory_alloc(*capacity, size, &error);
    if (!block)
        g_error("%s", error->message);
    return block;
}
