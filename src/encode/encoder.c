#include "encode/encoder.h"

#include <libavutil/opt.h>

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

const AVCodec *encoder_find(const CodecSettings *settings, GError **error)
{
    const AVCodec *codec = avcodec_find_encoder_by_name(settings->encoder);
    if (!codec)
        g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                    "this FFmpeg has no %s encoder; choose another --codec or format",
                    settings->encoder);
    return codec;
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

bool encoder_pack(AVCodecContext *encoder, const AVFrame *frame, AVPacket *packet, GError **error)
{
    return encoder_check(avcodec_send_frame(encoder, frame), error) &&
           encoder_check(avcodec_receive_packet(encoder, packet), error);
}

bool encoder_check(int status, GError **error)
{
    return status >= 0 || fail(error, "encoding failed: %s", av_err2str(status));
}

void *allocated(void *block)
{
    if (!block)
        g_error("out of memory");
    return block;
}
