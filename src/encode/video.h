// A film's segments, drawn and encoded on all threads and written in order.
#pragma once

#include "encode/muxer.h"
#include "encode/palette.h"

typedef struct {
    const CodecSettings *codec;
    MuxerSettings muxer;
    const Palette *palette; // for GIF
    bool is_one_segment;    // the file cannot join the output of several encoders
} VideoSettings;

// Leaves `file` for the caller to commit. Memory does not grow with the film's length.
bool video_write(const Film *film, const VideoSettings *settings, const OutFile *file, Job *job,
                 GError **error);
