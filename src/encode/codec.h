// libavcodec's encoders, each set up for flat colours, thin lines and small text.
#pragma once

#include "encode/export.h"
#include "encode/palette.h"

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

// Not for CODEC_DEFAULT.
const CodecSettings *codec_settings(Codec codec);

// Whether this FFmpeg has the codec, and the codec holds frames of this size.
bool codec_check(Codec codec, FilmFormat format, GError **error);

// They all store colour once for each square of four pixels, and so need even sides.
FilmFormat codec_fit(FilmFormat wanted);

// It works on the calling thread, and timestamps are frame numbers. With `global_header`, what
// describes the stream is left out of the packets, for the muxer to store once.
AVCodecContext *encoder_open(const CodecSettings *settings, FilmFormat format, bool global_header,
                             GError **error);

// For FFmpeg's small blocks: running out of memory ends the program, as it does in g_new.
void *allocated(void *block);

// Puts the image in `frame`, which is new or was last filled for a like encoder. `palette` is for
// GIF, and NULL otherwise.
bool frame_fill(AVFrame *frame, const AVCodecContext *encoder, Image image, const Palette *palette,
                GError **error);

// Appends the AVPackets that are then ready to `packets`. `frame` is NULL at the end.
bool encoder_send(AVCodecContext *encoder, const AVFrame *frame, GPtrArray *packets,
                  GError **error);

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
