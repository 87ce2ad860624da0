#include "render/raster.h"

#include <math.h>

enum { CHANNELS = sizeof(Colour) };

typedef struct {
    ImageItem source;
    Raster raster;
    size_t capacity;
} Slot;

static void slot_clear(void *slot)
{
    memory_free(((Slot *)slot)->raster.image.pixels);
}

void raster_cache_clear(RasterCache *cache)
{
    g_clear_pointer(&cache->slots, g_array_unref);
}

// What falls on one pixel of the picture, when `extent` pixels are spread from `start` over `size`.
static Stretch stretch_onto(int pixel, float start, float size, int extent)
{
    double step = (double)extent / size;
    double from = CLAMP(((double)pixel - start) * step, 0, extent - step);
    return (Stretch){(float)from, MIN((float)(from + step), (float)extent)};
}

static Pixel mean_pixel(const float *sums, Stretch columns, float height)
{
    float total[CHANNELS] = {0};
    for (int column = (int)columns.from; (float)column < columns.to; column++)
        for (int i = 0; i < CHANNELS; i++)
            total[i] += stretch_share(columns, column) * sums[column * CHANNELS + i];
    uint8_t mean[CHANNELS];
    for (int i = 0; i < CHANNELS; i++)
        mean[i] =
            (uint8_t)confine(total[i] / ((columns.to - columns.from) * height) + 0.5F, 0, 255);
    return pixel_of((Colour){mean[0], mean[1], mean[2], mean[3]});
}

static void resample(ImageItem source, Raster raster)
{
    Bitmap bitmap = source.bitmap;
    Rect rect = source.rect;
    g_autofree float *sums = g_new(float, (size_t)bitmap.width *CHANNELS);
    Pixel *out = raster.image.pixels;
    for (int y = raster.box.top; y < raster.box.bottom; y++) {
        Stretch rows = stretch_onto(y, rect.y, rect.height, bitmap.height);
        stretch_sum_rows((const uint8_t *)bitmap.pixels, bitmap.width * CHANNELS, rows, sums);
        for (int x = raster.box.left; x < raster.box.right; x++)
            *out++ = mean_pixel(sums, stretch_onto(x, rect.x, rect.width, bitmap.width),
                                rows.to - rows.from);
    }
}

static Slot *next_slot(RasterCache *cache)
{
    if (!cache->slots) {
        cache->slots = g_array_new(FALSE, TRUE, sizeof(Slot));
        g_array_set_clear_func(cache->slots, slot_clear);
    }
    if (cache->next == cache->slots->len)
        g_array_set_size(cache->slots, cache->next + 1);
    return &g_array_index(cache->slots, Slot, cache->next++);
}

static bool same_image(ImageItem a, ImageItem b)
{
    return a.bitmap.id == b.bitmap.id && a.bitmap.width == b.bitmap.width &&
           a.bitmap.height == b.bitmap.height && a.rect.x == b.rect.x && a.rect.y == b.rect.y &&
           a.rect.width == b.rect.width && a.rect.height == b.rect.height;
}

Raster raster_of_image(RasterCache *cache, const Item *item)
{
    Slot *slot = next_slot(cache);
    PixelBox box = item->clip;
    if (same_image(slot->source, *item->image) && pixel_box_equal(slot->raster.box, box))
        return slot->raster;
    Image image = {.width = box.right - box.left, .height = box.bottom - box.top};
    image.pixels = scratch_reserve(slot->raster.image.pixels, &slot->capacity,
                                   (size_t)image.width * image.height + MAX_LANES, sizeof(Pixel));
    slot->source = *item->image;
    slot->raster =
        (Raster){.image = image, .left = box.left, .top = box.top, .scale = 1, .box = box};
    resample(slot->source, slot->raster);
    return slot->raster;
}
