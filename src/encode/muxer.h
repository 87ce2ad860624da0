// Packets into an AVI, MP4 or GIF file, through libavformat.
#pragma once

#include "encode/encoder.h"
#include "util/outfile.h"

typedef struct Muxer Muxer;

typedef struct {
    const char *name;    // libavformat's
    const char *options; // as name=value, with commas between
    uint32_t codec_tag;  // 0 for its own
    bool global_header;  // it stores what describes the stream once, apart from the packets
    bool holds_packet;   // it keeps the last packet back, and only its trailer frees that
} MuxerSettings;

// Starts a video of what `encoder` makes, in the temporary of `file`, which must outlive the muxer.
Muxer *muxer_open(const OutFile *file, const MuxerSettings *settings, const AVCodecContext *encoder,
                  GError **error);

// Timestamps are frame numbers, and are overwritten. The caller keeps the packet's data.
bool muxer_write(Muxer *muxer, AVPacket *packet, GError **error);

// Writes the index and closes the file.
bool muxer_finish(Muxer *muxer, GError **error);

void muxer_free(Muxer *muxer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Muxer, muxer_free)
