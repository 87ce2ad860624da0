#include "render/png.h"

#include "util/ffmpeg.h"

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

static bool check(int status, GError **error)
{
    return status >= 0 || fail(error, "cannot make a PNG: %s", av_err2str(status));
}

GBytes *png_encode(Image image, bool has_alpha, GError **error)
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
    fill_frame(frame, image, has_alpha);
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
    g_autoptr(GBytes) png = png_encode(image, false, error);
    if (png)
        fwrite(g_bytes_get_data(png, NULL), 1, g_bytes_get_size(png), stream);
    return png != NULL;
}
