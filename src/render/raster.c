#include "render/raster.h"

#include <math.h>

enum { CHANNELS = sizeof(Colour) };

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

Raster raster_of_image(const Item *item)
{
    Bitmap bitmap = item->image->bitmap;
    Rect rect = item->image->rect;
    PixelBox box = item->clip;
    Image image = {.width = box.right - box.left, .height = box.bottom - box.top};
    Pixel *out = image.pixels = g_new(Pixel, (size_t)image.width * image.height + MAX_LANES);
    g_autofree float *sums = g_malloc_n(bitmap.width, CHANNELS * sizeof *sums);
    for (int y = box.top; y < box.bottom; y++) {
        Stretch rows = stretch_onto(y, rect.y, rect.height, bitmap.height);
        stretch_sum_rows((const uint8_t *)bitmap.pixels, bitmap.width * CHANNELS, rows, sums);
        for (int x = box.left; x < box.right; x++)
            *out++ = mean_pixel(sums, stretch_onto(x, rect.x, rect.width, bitmap.width),
                                rows.to - rows.from);
    }
    return (Raster){image, {-box.left, -box.top, 1}, box};
}
