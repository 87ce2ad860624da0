// libavcodec's encoders, each set up for flat colours, thin lines and small text.
#pragma once

#include "encode/encoding.h"

#include <libavcodec/avcodec.h>

// Timestamps are frame numbers. Not for SVG. A JPEG restarts after every 16 rows.
AVCodecContext *encoder_open(Encoding encoding, FilmFormat format, GError **error);

// For JPEG and PNG, where a frame becomes a packet at once. Replaces what `packet` holds.
bool encoder_pack(AVCodecContext *encoder, const AVFrame *frame, AVPacket *packet, GError **error);

// False, with a message, when an encoder's `status` is an error.
bool encoder_check(int status, GError **error);

// For what FFmpeg allocates: running out of memory ends the program, as it does in g_new.
void *allocated(void *block);

static inline void encoder_free(AVCodecContext *encoder)
{
    avcodec_free_context(&encoder);
}

static inline void frame_free(AVFrame *frame)
{
    av_frame_free(&frame);
}

static inline void packet_free(AVPacket *packet)
{
    av_packet_free(&packet);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AVCodecContext, encoder_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AVFrame, frame_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AVPacket, packet_free)
