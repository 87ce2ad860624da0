// A run of a film's frames, drawn and encoded on one thread. Each run has a new encoder, so its
// bytes do not depend on other runs, or on the thread that takes it.
#pragma once

#include "encode/encoder.h"
#include "encode/palette.h"

typedef struct {
    const Film *film;
    const CodecSettings *codec;
    bool global_header;
    const Palette *palette; // for GIF
} SegmentSource;

// One thread's renderer and encoder.
typedef struct SegmentCoder SegmentCoder;

SegmentCoder *segment_coder_new(SegmentSource source);
void segment_coder_free(SegmentCoder *coder);

// Begin a segment, add its frames in order, and end it. The last two calls append what is ready to
// `packets`, which then owns those AVPackets. After a failure, free the coder.
bool segment_begin(SegmentCoder *coder, GError **error);
bool segment_add(SegmentCoder *coder, size_t frame, GPtrArray *packets, GError **error);
bool segment_end(SegmentCoder *coder, GPtrArray *packets, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SegmentCoder, segment_coder_free)
