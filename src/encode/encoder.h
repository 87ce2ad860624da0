// libavcodec's encoders.
#pragma once

#include "encode/encoding.h"

#include <libavcodec/avcodec.h>

// In frames. A video is encoded in segments, each of which starts with its one key frame.
enum { LONGEST_SEGMENT = 60 };

typedef struct {
    const char *name, *encoder; // ours, and libavcodec's
    enum AVPixelFormat pixels;
    int quantiser;       // fixed, which spares the analysis that rate control needs; 0 for none
    const char *options; // as name=value, with commas between
    uint32_t avi_tag;    // 0 for FFmpeg's own
    int bytes_per_pixel; // what one encoder holds at most, with its frames and packets

    size_t most_macroblocks; // these two are 0 for no limit
    int longest_side;
    const char *limit; // in words
} CodecSettings;

const AVCodec *encoder_find(const CodecSettings *settings, GError **error);

// It works on the calling thread, and timestamps are frame numbers. With `global_header`, what
// describes the stream is left out of the packets, for the muxer to store once.
AVCodecContext *encoder_open(const CodecSettings *settings, FilmFormat format, bool global_header,
                             GError **error);

// For JPEG, where a frame becomes a packet at once. Replaces what `packet` holds.
bool encoder_pack(AVCodecContext *encoder, const AVFrame *frame, AVPacket *packet, GError **error);

// False, with a message, when an encoder's `status` is an error.
bool encoder_check(int status, GError **error);

// For FFmpeg's small blocks: running out of memory ends the program, as it does in g_new.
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
