#include "render/png.h"

#include <libavcodec/avcodec.h>
#include <libavutil/opt.h>

static void fill_frame(AVFrame *frame, Image image, bool has_alpha)
{
    const uint32_t *pixel = image.pixels;
    for (int y = 0; y < image.height; y++) {
        uint8_t *out = frame->data[0] + (size_t)y * frame->linesize[0];
        for (int x = 0; x < image.width; x++, pixel++) {
            *out++ = (uint8_t)(*pixel >> 16);
            *out++ = (uint8_t)(*pixel >> 8);
            *out++ = (uint8_t)*pixel;
            if (has_alpha)
                *out++ = (uint8_t)(*pixel >> 24);
        }
    }
}

static int encode(AVCodecContext *encoder, AVFrame *frame, AVPacket *packet, Image image,
                  bool has_alpha)
{
    frame->width = encoder->width = image.width;
    frame->height = encoder->height = image.height;
    frame->format = encoder->pix_fmt = has_alpha ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24;
    encoder->time_base = (AVRational){1, 1};
    av_opt_set(encoder, "pred", "none", AV_OPT_SEARCH_CHILDREN); // the best for flat colours
    int status = av_frame_get_buffer(frame, 0);
    if (status < 0)
        return status;
    fill_frame(frame, image, has_alpha);
    status = avcodec_open2(encoder, NULL, NULL);
    if (status >= 0)
        status = avcodec_send_frame(encoder, frame);
    return status < 0 ? status : avcodec_receive_packet(encoder, packet);
}

GBytes *png_encode(Image image, bool has_alpha, GError **error)
{
    AVCodecContext *encoder = avcodec_alloc_context3(avcodec_find_encoder(AV_CODEC_ID_PNG));
    AVFrame *frame = av_frame_alloc();
    AVPacket *packet = av_packet_alloc();
    int status = encoder && frame && packet ? encode(encoder, frame, packet, image, has_alpha)
                                            : AVERROR(ENOMEM);
    av_frame_free(&frame);
    avcodec_free_context(&encoder);
    GBytes *png = status >= 0 ? g_bytes_new(packet->data, (size_t)packet->size) : NULL;
    av_packet_free(&packet);
    if (!png)
        g_set_error(error, KREEL_ERROR, ERROR_FAILED, "cannot make a PNG: %s", av_err2str(status));
    return png;
}
