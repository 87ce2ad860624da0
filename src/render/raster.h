// Ready-made pixels with a place in the picture: an image item resampled, or a cloud's density.
#pragma once

#include "render/cpu.h"
#include "render/figure.h"

typedef struct {
    Image image;   // with straight alpha, and MAX_LANES spare pixels at its end
    int left, top; // in the picture
    int scale;     // the side of each of its pixels there
    PixelBox box;  // the part of the picture to paint, all of which it covers
} Raster;

// Keeps the raster of each image of a list, so that an image that stays put is resampled once. It
// starts as zeros.
typedef struct {
    GArray *slots;
    guint next; // set this to 0 before each list
} RasterCache;

void raster_cache_clear(RasterCache *cache);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RasterCache, raster_cache_clear)

// Each pixel gets the mean of the bitmap over its area. It lasts until the next list.
Raster raster_of_image(RasterCache *cache, const Item *item);
