#include "encode/yuv_kernel.h"

#include "util/vector.h"

enum { SHIFT = 14, ONE = 1 << SHIFT };

typedef struct {
    int red, green, blue, offset;
} Weights;

// The weights of red and blue, and green makes them add up to `total`, so that greys stay grey.
ALWAYS_INLINE Weights weights(double red, double blue, double total, double scale, double offset)
{
    Weights row = {.red = (int)(red * scale * ONE), .blue = (int)(blue * scale * ONE)};
    row.green = (int)(total * scale * ONE) - row.red - row.blue;
    row.offset = (int)((offset + 0.5) * ONE) - 1;
    return row;
}

ALWAYS_INLINE uint8_t luma(Weights row, uint32_t pixel)
{
    return (uint8_t)((row.red * (pixel >> 16 & 255) + row.green * (pixel >> 8 & 255) +
                      row.blue * (pixel & 255) + row.offset) >>
                     SHIFT);
}

ALWAYS_INLINE void convert_in(Image image, bool full_range, uint8_t *const planes[3],
                              const int strides[3])
{
    double chroma_scale = full_range ? 1 : 224.0 / 255;
    Weights y = weights(0.299, 0.114, 1, full_range ? 1 : 219.0 / 255, full_range ? 0 : 16);
    Weights cb = weights(-0.168736, 0.5, 0, chroma_scale, 128);
    Weights cr = weights(0.5, -0.081312, 0, chroma_scale, 128);
    for (int row = 0; row < image.height / 2; row++) {
        const uint32_t *top = image.pixels + (size_t)2 * row * image.width;
        const uint32_t *bottom = top + image.width;
        uint8_t *y0 = planes[0] + (size_t)2 * row * strides[0], *y1 = y0 + strides[0];
        uint8_t *u = planes[1] + (size_t)row * strides[1],
                *v = planes[2] + (size_t)row * strides[2];
#pragma omp simd
        for (size_t x = 0; x < (size_t)image.width / 2; x++) {
            uint32_t a = top[2 * x], b = top[2 * x + 1], c = bottom[2 * x], d = bottom[2 * x + 1];
            y0[2 * x] = luma(y, a);
            y0[2 * x + 1] = luma(y, b);
            y1[2 * x] = luma(y, c);
            y1[2 * x + 1] = luma(y, d);
            uint32_t rb = (a & 0xFF00FF) + (b & 0xFF00FF) + (c & 0xFF00FF) + (d & 0xFF00FF);
            uint32_t g = ((a & 0xFF00) + (b & 0xFF00) + (c & 0xFF00) + (d & 0xFF00)) >> 8;
            u[x] = (cb.red * (rb >> 16) + cb.green * g + cb.blue * (rb & 0xFFFF) + 4 * cb.offset) >>
                   (SHIFT + 2);
            v[x] = (cr.red * (rb >> 16) + cr.green * g + cr.blue * (rb & 0xFFFF) + 4 * cr.offset) >>
                   (SHIFT + 2);
        }
    }
}

static void convert(Image image, bool full_range, uint8_t *const planes[3], const int strides[3])
{
    convert_in(image, full_range, planes, strides);
}

const YuvKernels SIMD_NAME(yuv_kernels) = {convert};
