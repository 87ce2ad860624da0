#include "encode/encoder.h"

#include <libavutil/opt.h>
#include <omp.h>

enum { KEYFRAME_SECONDS = 5, MOST_H264_THREADS = 8 };

typedef struct {
    const char *name;
    enum AVPixelFormat pixels;
    int quantiser; // fixed, which spares the analysis that rate control needs; 0 if it has none
    const char *options;
} Settings;

// Having slices is what makes a JPEG restart, and FFmpeg 4 has them only with threads.
#if LIBAVCODEC_VERSION_MAJOR < 59
#define RESTARTS "threads=2,thread_type=slice"
#else
#define RESTARTS "slices=2"
#endif

// Fixed Huffman tables spare a pass, and let the tiles of different pictures be spliced.
static const Settings MJPEG = {"mjpeg", AV_PIX_FMT_YUVJ420P, 3, "huffman=default," RESTARTS};
static const Settings MPEG4 = {"mpeg4", AV_PIX_FMT_YUV420P, 3, ""};
static const Settings H264 = {"libx264", AV_PIX_FMT_YUV420P, 0, "preset=veryfast,crf=22"};
static const Settings GIF = {"gif", AV_PIX_FMT_PAL8, 0, ""};
static const Settings PNG = {"png", AV_PIX_FMT_RGB24, 0, "pred=none"};

static const Settings *settings_for(Encoding encoding)
{
    if (encoding.container == CONTAINER_GIF)
        return &GIF;
    if (encoding.container == CONTAINER_PNG)
        return &PNG;
    if (encoding.codec == CODEC_MPEG4)
        return &MPEG4;
    return encoding.codec == CODEC_H264 || encoding.container == CONTAINER_MP4 ? &H264 : &MJPEG;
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

static void configure(AVCodecContext *encoder, const Settings *settings, Container container,
                      FilmFormat format)
{
    encoder->width = format.width;
    encoder->height = format.height;
    encoder->pix_fmt = settings->pixels;
    encoder->time_base = (AVRational){1, format.fps};
    encoder->framerate = (AVRational){format.fps, 1};
    encoder->gop_size = KEYFRAME_SECONDS * format.fps;
    encoder->thread_count = settings == &H264 ? MIN(omp_get_max_threads(), MOST_H264_THREADS) : 1;
    if (settings->quantiser > 0) {
        encoder->flags |= AV_CODEC_FLAG_QSCALE;
        encoder->global_quality = settings->quantiser * FF_QP2LAMBDA;
    }
    if (container == CONTAINER_AVI)
        encoder->max_b_frames = 0; // AVI cannot say that frames are stored out of order
    if (container == CONTAINER_MP4)
        encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    if (container == CONTAINER_AVI || container == CONTAINER_MP4)
        describe_colours(encoder);
}

AVCodecContext *encoder_open(Encoding encoding, FilmFormat format, GError **error)
{
    av_log_set_level(AV_LOG_QUIET);
    const Settings *settings = settings_for(encoding);
    const AVCodec *codec = avcodec_find_encoder_by_name(settings->name);
    if (!codec) {
        g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                    "this FFmpeg has no %s encoder; choose another --codec or format",
                    settings->name);
        return NULL;
    }
    g_autoptr(AVCodecContext) encoder = allocated(avcodec_alloc_context3(codec));
    configure(encoder, settings, encoding.container, format);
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
