// libavcodec's objects, for g_autoptr.
#pragma once

#include <glib.h>
#include <libavcodec/avcodec.h>

// For FFmpeg's small blocks: running out of memory ends the program, as it does in g_new.
static inline void *ffmpeg_allocated(void *block)
{
    if (!block)
        g_error("out of memory");
    return block;
}

static inline void ffmpeg_codec_free(AVCodecContext *codec)
{
    avcodec_free_context(&codec);
}

static inline void ffmpeg_frame_free(AVFrame *frame)
{
    av_frame_free(&frame);
}

static inline void ffmpeg_packet_free(void *packet)
{
    av_packet_free(&(AVPacket *){packet});
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AVCodecContext, ffmpeg_codec_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AVFrame, ffmpeg_frame_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AVPacket, ffmpeg_packet_free)
