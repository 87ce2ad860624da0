// A picture file's pixels, through libavcodec.
#pragma once

#include "table/span.h"
#include "util/error.h"

#include <libavcodec/codec_id.h>

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { MOST_PIXELS = 100000 };
#else
enum { MOST_PIXELS = 120000000 };
#endif

enum { RED, GREEN, BLUE, ALPHA, CHANNELS };

// The picture as a viewer turns it: the pixel at (x, y) starts at first + x * across + y * down,
// and has a byte for each channel.
typedef struct {
    const uint8_t *first;
    ptrdiff_t across, down;
    size_t width, height;
    struct AVFrame *frame; // which owns them
} Decoded;

// Of an animation, the first picture. One past MOST_PIXELS is refused from its header.
// `orientation` is EXIF's number, from 1 to 8, for how it is to be turned.
bool decoder_read(enum AVCodecID codec, Span bytes, unsigned orientation, Decoded *decoded,
                  GError **error);
void decoded_clear(Decoded *decoded);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoded, decoded_clear)
