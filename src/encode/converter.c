#include "encode/converter.h"

#include "encode/yuv_kernel.h"

#include <libavutil/imgutils.h>

// The JPEG and MPEG-4 encoders copy a frame unless its rows are as long as those of their own
// pictures, which have a margin.
enum { ROW_MARGIN = 32, ROW_ALIGNMENT = 128 };

struct Converter {
    const AVCodecContext *encoder;
    const Palette *palette;
    int padded_width;
    AVBufferPool *buffers;
};

Converter *converter_new(const AVCodecContext *encoder, const Palette *palette)
{
    int padded_width = FFALIGN(encoder->width + ROW_MARGIN, ROW_ALIGNMENT);
    int size = av_image_get_buffer_size(encoder->pix_fmt, padded_width, encoder->height, 1);
    Converter *converter = g_new(Converter, 1);
    *converter = (Converter){encoder, palette, padded_width,
                             allocated(av_buffer_pool_init(size, av_buffer_allocz))};
    return converter;
}

void converter_free(Converter *converter)
{
    av_buffer_pool_uninit(&converter->buffers);
    g_free(converter);
}

static void prepare_frame(const Converter *converter, AVFrame *frame)
{
    const AVCodecContext *encoder = converter->encoder;
    av_frame_unref(frame);
    frame->format = encoder->pix_fmt;
    frame->width = encoder->width;
    frame->height = encoder->height;
    frame->color_range = encoder->color_range;
    frame->quality = encoder->global_quality;
    frame->buf[0] = allocated(av_buffer_pool_get(converter->buffers));
    av_image_fill_arrays(frame->data, frame->linesize, frame->buf[0]->data, encoder->pix_fmt,
                         converter->padded_width, encoder->height, 1);
}

static void fill_rgb(Image image, AVFrame *frame)
{
    const uint32_t *pixel = image.pixels;
    for (int y = 0; y < image.height; y++) {
        uint8_t *out = frame->data[0] + (size_t)y * frame->linesize[0];
        for (int x = 0; x < image.width; x++, pixel++) {
            *out++ = (uint8_t)(*pixel >> 16);
            *out++ = (uint8_t)(*pixel >> 8);
            *out++ = (uint8_t)*pixel;
        }
    }
}

void converter_fill(const Converter *converter, Image image, AVFrame *frame)
{
    prepare_frame(converter, frame);
    g_assert(image.width == frame->width && image.height == frame->height);
    if (frame->format == AV_PIX_FMT_RGB24) {
        fill_rgb(image, frame);
    } else if (frame->format == AV_PIX_FMT_PAL8) {
        palette_apply(converter->palette, image, frame->data[0], frame->linesize[0]);
        memcpy(frame->data[1], converter->palette->colours, AVPALETTE_SIZE);
    } else {
        SIMD_PICK(yuv_kernels)
            ->convert(image, frame->color_range == AVCOL_RANGE_JPEG, frame->data, frame->linesize);
    }
}
