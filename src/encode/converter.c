#include "encode/codec.h"

#include "encode/yuv_kernel.h"

#include <libavutil/imgutils.h>

// The JPEG and MPEG-4 encoders copy a frame unless its rows are as long as those of their own
// pictures, which have a margin.
enum { ROW_MARGIN = 32, ROW_ALIGNMENT = 128 };

struct Converter {
    enum AVPixelFormat pixels;
    enum AVColorRange range;
    int quality;
    const Palette *palette;
    int padded_width;
    AVBufferPool *buffers;
};

Converter *converter_new(const AVCodecContext *encoder, const Palette *palette)
{
    int padded_width = FFALIGN(encoder->width + ROW_MARGIN, ROW_ALIGNMENT);
    int size = av_image_get_buffer_size(encoder->pix_fmt, padded_width, encoder->height, 1);
    Converter *converter = g_new(Converter, 1);
    *converter = (Converter){
        .pixels = encoder->pix_fmt,
        .range = encoder->color_range,
        .quality = encoder->global_quality,
        .palette = palette,
        .padded_width = padded_width,
        .buffers = allocated(av_buffer_pool_init(size, av_buffer_allocz)),
    };
    return converter;
}

void converter_free(Converter *converter)
{
    av_buffer_pool_uninit(&converter->buffers);
    g_free(converter);
}

static bool prepare_frame(const Converter *converter, Image image, AVFrame *frame, GError **error)
{
    av_frame_unref(frame);
    frame->format = converter->pixels;
    frame->width = image.width;
    frame->height = image.height;
    frame->color_range = converter->range;
    frame->quality = converter->quality;
    frame->buf[0] = av_buffer_pool_get(converter->buffers);
    if (!frame->buf[0])
        return encoder_check(AVERROR(ENOMEM), error);
    av_image_fill_arrays(frame->data, frame->linesize, frame->buf[0]->data, converter->pixels,
                         converter->padded_width, image.height, 1);
    return true;
}

bool converter_fill(const Converter *converter, Image image, AVFrame *frame, GError **error)
{
    if (!prepare_frame(converter, image, frame, error))
        return false;
    if (converter->palette) {
        palette_apply(converter->palette, image, frame->data[0], frame->linesize[0]);
        memcpy(frame->data[1], converter->palette->colours, AVPALETTE_SIZE);
    } else {
        SIMD_PICK(yuv_kernels)
            ->convert(image, frame->color_range == AVCOL_RANGE_JPEG, frame->data, frame->linesize);
    }
    return true;
}
