// A file as FFmpeg's own demuxers, decoders and colour conversion see it.
#pragma once

#include "render/cpu.h"

typedef struct {
    const char *codec;
    double seconds;
    size_t count;
    Image *frames;
} Clip;

// Fails the test if the file does not decode.
Clip *clip_read(const char *path);
void clip_free(Clip *clip);

// The largest difference in red, green or blue.
int colour_gap(uint32_t a, uint32_t b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clip, clip_free)
