// A film as video: cut into segments, which are drawn and encoded on all threads and written in
// order.
#pragma once

#include "encode/codec.h"

typedef struct {
    const char *name;    // libavformat's
    const char *options; // as name=value, with commas between
    uint32_t codec_tag;  // 0 for its own
    bool global_header;  // it stores what describes the stream once, apart from the packets
    bool holds_packet;   // it keeps the last packet back, and only its trailer frees that
} MuxerSettings;

typedef struct {
    const CodecSettings *codec;
    MuxerSettings muxer;
    const Palette *palette; // for GIF
    bool is_one_segment;    // the file cannot join the output of several encoders
} VideoSettings;

// Leaves `file` for the caller to commit. Memory does not grow with the film's length.
bool video_write(const Film *film, const VideoSettings *settings, const OutFile *file, Job *job,
                 GError **error);

// Puts packets into a file, through libavformat.
typedef struct Muxer Muxer;

// Starts a video of what `encoder` makes, in the temporary of `file`, which must outlive the muxer.
Muxer *muxer_open(const OutFile *file, const MuxerSettings *settings, const AVCodecContext *encoder,
                  GError **error);

// Timestamps are frame numbers, and are overwritten. The caller keeps the packet's data.
bool muxer_write(Muxer *muxer, AVPacket *packet, GError **error);

// Writes the index and closes the file.
bool muxer_finish(Muxer *muxer, GError **error);

void muxer_free(Muxer *muxer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Muxer, muxer_free)
