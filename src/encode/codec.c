#include "encode/codec.h"

#include "encode/yuv_kernel.h"
#include "util/blocks.h"

#include <libavutil/opt.h>

enum { MACROBLOCK = 16 };

// The quickest preset, with the few tools that cost little and halve the size.
#define X264_TOOLS "'cabac=1:deblock=1:subme=1:8x8dct=1:partitions=p8x8'"

static const CodecSettings codecs[] = {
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
};

const CodecSettings *codec_settings(Codec codec)
{
    g_assert(codec != CODEC_DEFAULT);
    return &codecs[codec];
}

static bool is_within_limit(const CodecSettings *codec, FilmFormat format)
{
    size_t macroblocks =
        blocks_needed(format.width, MACROBLOCK) * blocks_needed(format.height, MACROBLOCK);
    return (codec->most_macroblocks == 0 || macroblocks <= codec->most_macroblocks) &&
           (codec->longest_side == 0 || MAX(format.width, format.height) <= codec->longest_side);
}

static const AVCodec *encoder_find(const CodecSettings *settings, GError **error)
{
    const AVCodec *codec = avcodec_find_encoder_by_name(settings->encoder);
    if (!codec)
        g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                    "this FFmpeg has no %s encoder; choose another --codec or format",
                    settings->encoder);
    return codec;
}

bool codec_check(Codec codec, FilmFormat format, GError **error)
{
    const CodecSettings *settings = codec_settings(codec);
    if (!is_within_limit(settings, format))
        return fail_as(error, ERROR_USAGE,
                       "%dx%d is too large for %s, which holds at most %s; give a smaller --size, "
                       "or write an .avi with --codec mjpeg",
                       format.width, format.height, settings->name, settings->limit);
    return encoder_find(settings, error) != NULL;
}

FilmFormat codec_fit(FilmFormat wanted)
{
    wanted.width += wanted.width % 2;
    wanted.height += wanted.height % 2;
    return wanted;
}

// What yuv_kernel makes.
static void describe_colours(AVCodecContext *encoder)
{
    bool full_range = encoder->pix_fmt == AV_PIX_FMT_YUVJ420P;
    encoder->color_range = full_range ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    encoder->colorspace = AVCOL_SPC_BT470BG;
    encoder->color_primaries = AVCOL_PRI_BT709;
    encoder->color_trc = AVCOL_TRC_IEC61966_2_1;
    encoder->chroma_sample_location = AVCHROMA_LOC_CENTER;
}

static void configure(AVCodecContext *encoder, const CodecSettings *settings, FilmFormat format)
{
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
    if (settings->pixels != AV_PIX_FMT_PAL8)
        describe_colours(encoder);
}

AVCodecContext *encoder_open(const CodecSettings *settings, FilmFormat format, bool global_header,
                             GError **error)
{
    const AVCodec *codec = encoder_find(settings, error);
    if (!codec)
        return NULL;
    g_autoptr(AVCodecContext) encoder = allocated(avcodec_alloc_context3(codec));
    configure(encoder, settings, format);
    if (global_header)
        encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    int status = av_set_options_string(encoder, settings->options, "=", ",");
    if (status >= 0)
        status = avcodec_open2(encoder, codec, NULL);
    if (status >= 0)
        return g_steal_pointer(&encoder);
    g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                "the %s encoder refuses %dx%d at %d frames a second (%s); try another --size",
                settings->name, format.width, format.height, format.fps, av_err2str(status));
    return NULL;
}

static bool check(int status, GError **error)
{
    return status >= 0 || fail(error, "encoding failed: %s", av_err2str(status));
}

bool frame_fill(AVFrame *frame, const AVCodecContext *encoder, Image image, const Palette *palette,
                GError **error)
{
    frame->format = encoder->pix_fmt;
    frame->width = image.width;
    frame->height = image.height;
    frame->color_range = encoder->color_range;
    frame->quality = encoder->global_quality;
    // The encoder may still be reading the last picture.
    if (!check(frame->buf[0] ? av_frame_make_writable(frame) : av_frame_get_buffer(frame, 0),
               error))
        return false;
    if (palette) {
        palette_apply(palette, image, frame->data[0], frame->linesize[0]);
        memcpy(frame->data[1], palette->colours, AVPALETTE_SIZE);
    } else {
        SIMD_PICK(yuv_kernels)
            ->convert(image, frame->color_range == AVCOL_RANGE_JPEG, frame->data, frame->linesize);
    }
    return true;
}

bool encoder_send(AVCodecContext *encoder, const AVFrame *frame, GPtrArray *packets, GError **error)
{
    g_autoptr(AVPacket) packet = allocated(av_packet_alloc());
    int status = avcodec_send_frame(encoder, frame);
    while (status >= 0 && (status = avcodec_receive_packet(encoder, packet)) >= 0)
        g_ptr_array_add(packets, allocated(av_packet_clone(packet)));
    return status == AVERROR(EAGAIN) || status == AVERROR_EOF || check(status, error);
}

void *allocated(void *block)
{
    if (!block)
        g_error("out of memory");
    return block;
}
