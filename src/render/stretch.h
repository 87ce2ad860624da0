// Resampling by area, for glyphs and images.
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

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
