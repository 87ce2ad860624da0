#include "encode/video.h"

#include "util/blocks.h"

#include <libavutil/opt.h>

enum { MACROBLOCK = 16 };
enum { HIGHEST_GIF_RATE = 50 }; // browsers slow down a delay of one tick

// The quickest preset, with the few tools that cost little and halve the size.
#define X264_TOOLS "'cabac=1:deblock=1:subme=1:8x8dct=1:partitions=p8x8'"

const CodecSettings codec_table[] = {
    // Fixed Huffman tables spare a pass.
    [CODEC_MJPEG] = {.name = "mjpeg",
                     .encoder = "mjpeg",
                     .pixels = AV_PIX_FMT_YUVJ420P,
                     .quantiser = 3,
                     .options = "huffman=default",
                     .bytes_per_pixel = 8},
    // The limit is that of level 5.1, where Windows' decoder stops.
    [CODEC_H264] = {.name = "h264",
                    .encoder = "libx264",
                    .pixels = AV_PIX_FMT_YUV420P,
                    .options = "preset=ultrafast,qp=28,x264-params=" X264_TOOLS,
                    .bytes_per_pixel = 28,
                    .most_macroblocks = (4096 / MACROBLOCK) * (2304 / MACROBLOCK),
                    .limit = "as many pixels as 4096x2304"},
    // Left to itself, FFmpeg declares the level for 176x144, and a tag that Windows does not list.
    [CODEC_MPEG4] = {.name = "mpeg4",
                     .encoder = "mpeg4",
                     .pixels = AV_PIX_FMT_YUV420P,
                     .quantiser = 3,
                     .options = "level=6",
                     .avi_tag = MKTAG('M', 'P', '4', 'V'),
                     .bytes_per_pixel = 16,
                     .longest_side = 8190,
                     .limit = "8190 pixels a side"},
    [CODEC_GIF] = {.name = "gif",
                   .encoder = "gif",
                   .pixels = AV_PIX_FMT_PAL8,
                   .bytes_per_pixel = 10},
};

// The nearest whose delay is a whole number of ticks.
static int gif_rate(int wanted)
{
    int nearest = 1;
    for (int rate = 2; rate <= HIGHEST_GIF_RATE; rate++)
        if (GIF_TICKS_PER_SECOND % rate == 0 && abs(rate - wanted) < abs(nearest - wanted))
            nearest = rate;
    return nearest;
}

bool codec_fit(Codec codec, FilmFormat *format, GError **error)
{
    const CodecSettings *settings = &codec_table[codec];
    if (codec == CODEC_GIF) {
        format->fps = gif_rate(format->fps);
    } else { // colour is stored once for each square of four pixels
        format->width += format->width % 2;
        format->height += format->height % 2;
    }
    size_t macroblocks =
        blocks_needed(format->width, MACROBLOCK) * blocks_needed(format->height, MACROBLOCK);
    if ((settings->most_macroblocks && macroblocks > settings->most_macroblocks) ||
        (settings->longest_side && MAX(format->width, format->height) > settings->longest_side))
        return fail_as(error, ERROR_USAGE,
                       "%dx%d is too large for %s, which holds at most %s; give a smaller --size, "
                       "or write an .avi with --codec mjpeg",
                       format->width, format->height, settings->name, settings->limit);
    return avcodec_find_encoder_by_name(settings->encoder) ||
           fail(error, "this FFmpeg has no %s encoder; choose another --codec or format",
                settings->encoder);
}

AVCodecContext *encoder_open(Codec codec, FilmFormat format, bool global_header, GError **error)
{
    const CodecSettings *settings = &codec_table[codec];
    g_autoptr(AVCodecContext) encoder =
        ffmpeg_allocated(avcodec_alloc_context3(avcodec_find_encoder_by_name(settings->encoder)));
    encoder->width = format.width;
    encoder->height = format.height;
    encoder->pix_fmt = settings->pixels;
    encoder->sample_aspect_ratio = (AVRational){1, 1}; // without it, a JPEG has no JFIF marker
    encoder->time_base = (AVRational){1, format.fps};
    encoder->framerate = (AVRational){format.fps, 1};
    encoder->gop_size = LONGEST_SEGMENT;
    encoder->max_b_frames = 0; // AVI cannot say that frames are stored out of order
    encoder->thread_count = 1;
    if (settings->quantiser > 0) {
        encoder->flags |= AV_CODEC_FLAG_QSCALE;
        encoder->global_quality = settings->quantiser * FF_QP2LAMBDA;
    }
    if (codec != CODEC_GIF) { // what yuv_kernel makes
        bool full_range = encoder->pix_fmt == AV_PIX_FMT_YUVJ420P;
        encoder->color_range = full_range ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
        encoder->colorspace = AVCOL_SPC_BT470BG;
        encoder->color_primaries = AVCOL_PRI_BT709;
        encoder->color_trc = AVCOL_TRC_IEC61966_2_1;
        encoder->chroma_sample_location = AVCHROMA_LOC_CENTER;
    }
    if (global_header)
        encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    int status = av_set_options_string(encoder, settings->options, "=", ",");
    if (status >= 0)
        status = avcodec_open2(encoder, NULL, NULL);
    if (status >= 0)
        return g_steal_pointer(&encoder);
    g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                "the %s encoder refuses %dx%d at %d frames a second (%s); try another --size",
                settings->name, format.width, format.height, format.fps, av_err2str(status));
    return NULL;
}
