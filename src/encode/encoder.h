// libavcodec's encoders, each set up for flat colours, thin lines and small text.
#pragma once

#include "encode/encoding.h"

#include <libavcodec/avcodec.h>

// Timestamps are frame numbers. Not for SVG.
AVCodecContext *encoder_open(Encoding encoding, FilmFormat format, GError **error);

// Whether each frame becomes a packet at once that owes nothing to the others, so that several
// encoders can share a film.
bool encoder_is_stateless(const AVCodecContext *encoder);

// For such an encoder: replaces what `packet` holds.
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
