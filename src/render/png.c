#include "render/png.h"

#include "util/ffmpeg.h"

#include <libavutil/opt.h>
#include <libswscale/swscale.h>

static bool check(int status, GError **error)
{
    return status >= 0 || fail(error, "cannot make a PNG: %s", av_err2str(status));
}

GBytes *png_encode(Image image, int stride, bool has_alpha, GError **error)
{
    g_autoptr(AVCodecContext) encoder =
        ffmpeg_allocated(avcodec_alloc_context3(avcodec_find_encoder(AV_CODEC_ID_PNG)));
    g_autoptr(AVFrame) frame = ffmpeg_allocated(av_frame_alloc());
    g_autoptr(AVPacket) packet = ffmpeg_allocated(av_packet_alloc());
    frame->width = encoder->width = image.width;
    frame->height = encoder->height = image.height;
    frame->format = encoder->pix_fmt = has_alpha ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24;
    encoder->time_base = (AVRational){1, 1};
    av_opt_set(encoder, "pred", "none", AV_OPT_SEARCH_CHILDREN); // the best for flat colours
    if (!check(av_frame_get_buffer(frame, 0), error))
        return NULL;
    struct SwsContext *order =
        ffmpeg_allocated(sws_getContext(image.width, image.height, AV_PIX_FMT_RGB32, image.width,
                                        image.height, frame->format, SWS_POINT, NULL, NULL, NULL));
    sws_scale(order, (const uint8_t *[4]){(uint8_t *)image.pixels},
              (int[4]){stride * (int)sizeof *image.pixels}, 0, image.height, frame->data,
              frame->linesize);
    sws_freeContext(order);
    if (!check(avcodec_open2(encoder, NULL, NULL), error) ||
        !check(avcodec_send_frame(encoder, frame), error) ||
        !check(avcodec_receive_packet(encoder, packet), error))
        return NULL;
    GBytes *png =
        g_bytes_new_with_free_func(packet->data, packet->size, ffmpeg_packet_free, packet);
    packet = NULL;
    return png;
}

bool png_write(Image image, FILE *stream, GError **error)
{
    g_autoptr(GBytes) png = png_encode(image, image.width, false, error);
    if (png)
        fwrite(g_bytes_get_data(png, NULL), 1, g_bytes_get_size(png), stream);
    return png != NULL;
}
