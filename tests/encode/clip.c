#include "clip.h"

#include "util/ffmpeg.h"

#include <libavformat/avformat.h>
#include <libswscale/swscale.h>

// Believes the file's tags, as a player does.
static Image to_image(const AVFrame *frame)
{
    enum { ONE = 1 << 16 };
    Image image = {g_new(uint32_t, frame->width * (frame->height + 1)), frame->width,
                   frame->height};
    struct SwsContext *scaler = sws_getContext(
        image.width, image.height, frame->format, image.width, image.height, AV_PIX_FMT_RGB32,
        SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT, NULL, NULL, NULL);
    const int *matrix = sws_getCoefficients(frame->colorspace);
    sws_setColorspaceDetails(scaler, matrix, frame->color_range == AVCOL_RANGE_JPEG, matrix, 1, 0,
                             ONE, ONE);
    uint8_t *planes[4] = {(uint8_t *)image.pixels};
    int strides[4] = {image.width * 4};
    sws_scale(scaler, (const uint8_t *const *)frame->data, frame->linesize, 0, image.height, planes,
              strides);
    sws_freeContext(scaler);
    return image;
}

static void decode(AVCodecContext *decoder, const AVPacket *packet, Clip *clip)
{
    g_autoptr(AVFrame) frame = av_frame_alloc();
    g_assert_cmpint(avcodec_send_packet(decoder, packet), ==, 0);
    while (avcodec_receive_frame(decoder, frame) == 0) {
        clip->frames = g_renew(Image, clip->frames, clip->count + 1);
        clip->frames[clip->count++] = to_image(frame);
    }
}

static AVCodecContext *open_decoder(const AVStream *stream)
{
    const AVCodec *codec = avcodec_find_decoder(stream->codecpar->codec_id);
    AVCodecContext *decoder = avcodec_alloc_context3(codec);
    avcodec_parameters_to_context(decoder, stream->codecpar);
    decoder->err_recognition = AV_EF_EXPLODE;
    g_assert_cmpint(avcodec_open2(decoder, codec, NULL), ==, 0);
    return decoder;
}

Clip *clip_read(const char *path)
{
    g_autofree char *url = g_strconcat("file:", path, NULL);
    AVFormatContext *input = NULL;
    g_assert_cmpint(avformat_open_input(&input, url, NULL, NULL), ==, 0);
    g_assert_cmpint(avformat_find_stream_info(input, NULL), >=, 0);
    g_autoptr(AVCodecContext) decoder = open_decoder(input->streams[0]);
    Clip *clip = g_new0(Clip, 1);
    clip->codec = avcodec_get_name(decoder->codec_id);
    clip->seconds = (double)input->duration / AV_TIME_BASE;
    g_autoptr(AVPacket) packet = av_packet_alloc();
    for (; av_read_frame(input, packet) == 0; av_packet_unref(packet))
        decode(decoder, packet, clip);
    decode(decoder, NULL, clip);
    avformat_close_input(&input);
    return clip;
}

void clip_free(Clip *clip)
{
    for (size_t i = 0; i < clip->count; i++)
        g_free(clip->frames[i].pixels);
    g_free(clip->frames);
    g_free(clip);
}

int colour_gap(uint32_t a, uint32_t b)
{
    int gap = 0;
    for (int shift = 0; shift < 24; shift += 8)
        gap = MAX(gap, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return gap;
}
