#include "table/formats/decoder.h"

#include "util/memory.h"
#include "util/text.h"

#include <libavcodec/avcodec.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
#include <omp.h>

// The decoder's own picture, and ours at 16 bits a channel.
enum { MOST_BYTES_A_PIXEL = 16 };

// The decoder asks for memory once it has read the size, and before it decodes.
static int get_checked_buffer(AVCodecContext *context, AVFrame *frame, int flags)
{
    GError **refusal = context->opaque;
    double pixels = (double)context->width * context->height;
    if (pixels > MOST_PIXELS && !*refusal)
        g_set_error(refusal, KREEL_ERROR, ERROR_FAILED,
                    "the picture is %d x %d, and the limit is %s pixels; make it smaller",
                    context->width, context->height, text_count(MOST_PIXELS).text);
    return !*refusal && memory_suffices(pixels * MOST_BYTES_A_PIXEL, refusal)
               ? avcodec_default_get_buffer2(context, frame, flags)
               : AVERROR(ENOMEM);
}

static int decode(AVCodecContext *context, Span bytes, AVFrame *frame)
{
    context->get_buffer2 = get_checked_buffer;
    context->flags |= AV_CODEC_FLAG_BITEXACT;
    // Without this, half a file would give half a picture. With it, TIFF refuses harmless tags.
    context->err_recognition = context->codec_id == AV_CODEC_ID_TIFF ? 0 : AV_EF_EXPLODE;
    AVPacket *packet = av_packet_alloc();
    int status = packet ? av_new_packet(packet, (int)MIN(span_length(bytes), INT_MAX)) : -1;
    if (status >= 0) {
        memcpy(packet->data, bytes.start, span_length(bytes));
        status = avcodec_open2(context, NULL, NULL);
    }
    if (status >= 0)
        status = avcodec_send_packet(context, packet);
    av_packet_free(&packet);
    return status < 0 ? status : avcodec_receive_frame(context, frame);
}

// The flags ask for chroma that is interpolated, as viewers have it, and alike on every processor.
static int scale(const AVFrame *from, AVFrame *to)
{
    struct SwsContext *scaler = sws_alloc_context();
    if (!scaler)
        return AVERROR(ENOMEM);
    av_opt_set_int(scaler, "srcw", from->width, 0);
    av_opt_set_int(scaler, "srch", from->height, 0);
    av_opt_set_int(scaler, "src_format", from->format, 0);
    av_opt_set_int(scaler, "src_range", from->color_range == AVCOL_RANGE_JPEG, 0);
    av_opt_set_int(scaler, "dstw", to->width, 0);
    av_opt_set_int(scaler, "dsth", to->height, 0);
    av_opt_set_int(scaler, "dst_format", to->format, 0);
    av_opt_set_int(scaler, "threads", omp_get_max_threads(), 0);
    av_opt_set(scaler, "sws_flags",
               "bilinear+accurate_rnd+full_chroma_int+full_chroma_inp+bitexact", 0);
    int status = sws_init_context(scaler, NULL, NULL);
    if (status >= 0)
        status = sws_scale_frame(scaler, to, from);
    sws_freeContext(scaler);
    return status;
}

// In place, to the nearest of 256 levels. libswscale would dither them.
static void narrow(AVFrame *frame)
{
    for (ptrdiff_t y = 0; y < frame->height; y++) {
        uint8_t *line = frame->data[0] + y * frame->linesize[0];
        for (ptrdiff_t i = 0; i < (ptrdiff_t)frame->width * CHANNELS; i++)
            line[i] = (uint8_t)((line[2 * i] + 256 * line[2 * i + 1] + 128) / 257);
    }
}

static int convert(const AVFrame *from, AVFrame *to)
{
    bool deep = av_pix_fmt_desc_get(from->format)->comp[0].depth > 8;
    to->width = from->width;
    to->height = from->height;
    to->format = deep ? AV_PIX_FMT_RGBA64LE : AV_PIX_FMT_RGBA;
    int status = scale(from, to);
    if (status >= 0 && deep)
        narrow(to);
    return status;
}

static void orient(Decoded *decoded, unsigned orientation)
{
    const AVFrame *frame = decoded->frame;
    bool transposed = orientation >= 5 && orientation <= 8;
    bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    ptrdiff_t across = from_right ? -CHANNELS : CHANNELS;
    ptrdiff_t down = from_bottom ? -frame->linesize[0] : frame->linesize[0];
    decoded->first =
        frame->data[0] - MIN(across, 0) * (frame->width - 1) - MIN(down, 0) * (frame->height - 1);
    decoded->across = transposed ? down : across;
    decoded->down = transposed ? across : down;
    decoded->width = (size_t)(transposed ? frame->height : frame->width);
    decoded->height = (size_t)(transposed ? frame->width : frame->height);
}

bool decoder_read(enum AVCodecID codec, Span bytes, unsigned orientation, Decoded *decoded,
                  GError **error)
{
    av_log_set_level(AV_LOG_QUIET);
    GError *refusal = NULL;
    AVCodecContext *context = avcodec_alloc_context3(avcodec_find_decoder(codec));
    AVFrame *frame = av_frame_alloc();
    *decoded = (Decoded){.frame = av_frame_alloc()};
    bool done = context && frame && decoded->frame;
    if (done) {
        context->opaque = (void *)&refusal;
        done = decode(context, bytes, frame) >= 0 && convert(frame, decoded->frame) >= 0;
    }
    if (done)
        orient(decoded, orientation);
    av_frame_free(&frame);
    avcodec_free_context(&context);
    if (refusal) {
        g_propagate_error(error, refusal);
        return false;
    }
    return done || fail(error,
                        "the picture is damaged, of a rare kind, or past the limit of %s pixels; "
                        "save it again as PNG or JPEG",
                        text_count(MOST_PIXELS).text);
}

void decoded_clear(Decoded *decoded)
{
    av_frame_free(&decoded->frame);
}
