#include "encode/video.h"

#include "util/vector.h"

#include <string.h>

enum { SHIFT = 15, ONE = 1 << SHIFT, HALF_LANES = FLOAT_LANES / 2 };

// For each lane, a row of the matrix in fixed point, laid out as the channels of a pixel are.
typedef struct {
    Uints red_blue, green;
    Ints offset;
} Weights;

typedef struct {
    Weights luma;
    Weights chroma; // Cb in the even lanes and Cr in the odd ones
    Uints evens_then_odds;
} YuvMatrix;

// Green makes the weights add up to exactly `total`, so that greys stay grey.
static void set_row(Weights *weights, int lane, double red, double blue, double total, int offset)
{
    int fixed_red = (int)(red * ONE), fixed_blue = (int)(blue * ONE);
    weights->red_blue[lane] = (uint32_t)fixed_red << 16 | (uint16_t)fixed_blue;
    weights->green[lane] = (uint16_t)((int)(total * ONE) - fixed_red - fixed_blue);
    // Just under a half is added, or pure blue and pure red would round to 256.
    weights->offset[lane] = offset * ONE + ONE / 2 - 1;
}

static YuvMatrix bt601(bool full_range)
{
    double luma = full_range ? 1 : 219.0 / 255, chroma = full_range ? 1 : 224.0 / 255;
    YuvMatrix matrix = {0};
    for (int lane = 0; lane < FLOAT_LANES; lane++) {
        set_row(&matrix.luma, lane, 0.299 * luma, 0.114 * luma, luma, full_range ? 0 : 16);
        if (lane % 2 == 0)
            set_row(&matrix.chroma, lane, -0.168736 * chroma, 0.5 * chroma, 0, 128);
        else
            set_row(&matrix.chroma, lane, 0.5 * chroma, -0.081312 * chroma, 0, 128);
        matrix.evens_then_odds[lane] = lane % HALF_LANES * 2 + lane / HALF_LANES;
    }
    return matrix;
}

// The channels are sums of 2^`doublings` pixels.
ALWAYS_INLINE Ints weigh(const Weights *row, Uints red_blue, Uints green, int doublings)
{
    Ints sum = ints_dot_halves(red_blue, row->red_blue) + ints_dot_halves(green, row->green);
    return (sum + (row->offset << doublings)) >> (SHIFT + doublings);
}

// Gives both lanes of each pair their sum.
ALWAYS_INLINE Uints add_pairs(Uints values)
{
    typedef uint64_t Pairs VECTOR;
    return values + (Uints)((Pairs)values >> 32 | (Pairs)values << 32);
}

// Where two rows come from and go to.
typedef struct {
    const uint32_t *pixels[2];
    uint8_t *luma[2], *cb, *cr;
} Scanlines;

// At most a vector's worth of columns.
ALWAYS_INLINE void convert_columns(const YuvMatrix *matrix, Scanlines rows, size_t x, size_t count)
{
    uint8_t bytes[FLOAT_LANES];
    Uints red_blue_sum = {0}, green_sum = {0};
    for (int row = 0; row < 2; row++) {
        Uints pixels = {0};
        memcpy(&pixels, rows.pixels[row] + x, count * sizeof(uint32_t));
        Uints red_blue = pixels & 0xFF00FF, green = pixels >> 8 & 0xFF;
        ints_to_bytes(weigh(&matrix->luma, red_blue, green, 0), bytes);
        memcpy(rows.luma[row] + x, bytes, count);
        red_blue_sum += red_blue;
        green_sum += green;
    }
    Ints chroma = weigh(&matrix->chroma, add_pairs(red_blue_sum), add_pairs(green_sum), 2);
    ints_to_bytes((Ints)uints_look_up((uint32_t *)&chroma, FLOAT_LANES, matrix->evens_then_odds),
                  bytes);
    memcpy(rows.cb + x / 2, bytes, count / 2);
    memcpy(rows.cr + x / 2, bytes + HALF_LANES, count / 2);
}

static void convert(Image image, bool full_range, uint8_t *const planes[3], const int strides[3])
{
    YuvMatrix matrix = bt601(full_range);
    size_t rest = image.width % FLOAT_LANES, whole = image.width - rest;
    for (size_t y = 0; y < (size_t)image.height; y += 2) {
        Scanlines rows = {
            .pixels = {image.pixels + y * image.width, image.pixels + (y + 1) * image.width},
            .luma = {planes[0] + y * strides[0], planes[0] + (y + 1) * strides[0]},
            .cb = planes[1] + y / 2 * strides[1],
            .cr = planes[2] + y / 2 * strides[2],
        };
        for (size_t x = 0; x < whole; x += FLOAT_LANES)
            convert_columns(&matrix, rows, x, FLOAT_LANES);
        if (rest > 0)
            convert_columns(&matrix, rows, whole, rest);
    }
}

const YuvKernels SIMD_NAME(yuv_kernels) = {convert};
