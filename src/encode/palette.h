// One set of colours for a whole GIF, taken from the film's own frames.
#pragma once

#include "draw/film.h"
#include "render/cpu.h"
#include "util/job.h"

enum { PALETTE_SIZE = 256, PALETTE_CELLS = 1 << 18 };

// Free it with g_free.
typedef struct {
    uint32_t colours[PALETTE_SIZE]; // as an Image's pixels; at least the last is left unused
    int count;
    uint8_t nearest[PALETTE_CELLS]; // by the top six bits of red, green and blue
} Palette;

// Draws a sample of the frames. Flat areas keep their exact colours. Cancelling cuts it short.
Palette *palette_new(const Film *film, const Job *job);

// Writes an index for each pixel. There is no dithering, which would flicker and swell the file.
void palette_apply(const Palette *palette, Image image, uint8_t *indices, int stride);
