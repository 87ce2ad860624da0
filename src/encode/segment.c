#include "encode/video.h"

struct SegmentCoder {
    const Film *film;
    const VideoSettings *settings;
    DrawList *list;
    CpuRenderer *renderer;
    bool is_holding; // it has drawn the film's last picture, which the remaining frames repeat

    AVCodecContext *encoder;
    Converter *converter;
    AVFrame *frame;
};

SegmentCoder *segment_coder_new(const Film *film, const VideoSettings *settings)
{
    SegmentCoder *coder = g_new(SegmentCoder, 1);
    *coder = (SegmentCoder){
        .film = film,
        .settings = settings,
        .list = draw_list_new(),
        .renderer = cpu_renderer_new(),
        .frame = allocated(av_frame_alloc()),
    };
    return coder;
}

void segment_coder_free(SegmentCoder *coder)
{
    draw_list_free(coder->list);
    cpu_renderer_free(coder->renderer);
    encoder_free(coder->encoder);
    g_clear_pointer(&coder->converter, converter_free);
    frame_free(coder->frame);
    g_free(coder);
}

bool segment_begin(SegmentCoder *coder, GError **error)
{
    const VideoSettings *settings = coder->settings;
    coder->encoder =
        encoder_open(settings->codec, coder->film->format, settings->muxer.global_header, error);
    if (coder->encoder && !coder->converter)
        coder->converter = converter_new(coder->encoder, settings->palette);
    return coder->encoder != NULL;
}

static bool make_picture(SegmentCoder *coder, size_t frame, GError **error)
{
    const Film *film = coder->film;
    if (coder->is_holding)
        return true;
    coder->is_holding = frame >= film->frames - film->hold;
    film->compose(film, frame, coder->list);
    Image image = cpu_render(coder->renderer, coder->list);
    return converter_fill(coder->converter, image, coder->frame, error);
}

// `frame` is NULL at the end.
static bool encode(AVCodecContext *encoder, const AVFrame *frame, GPtrArray *packets,
                   GError **error)
{
    g_autoptr(AVPacket) packet = allocated(av_packet_alloc());
    int status = avcodec_send_frame(encoder, frame);
    while (status >= 0 && (status = avcodec_receive_packet(encoder, packet)) >= 0)
        g_ptr_array_add(packets, allocated(av_packet_clone(packet)));
    return status == AVERROR(EAGAIN) || status == AVERROR_EOF || encoder_check(status, error);
}

bool segment_add(SegmentCoder *coder, size_t frame, GPtrArray *packets, GError **error)
{
    if (!make_picture(coder, frame, error))
        return false;
    coder->frame->pts = (int64_t)frame;
    return encode(coder->encoder, coder->frame, packets, error);
}

bool segment_end(SegmentCoder *coder, GPtrArray *packets, GError **error)
{
    g_autoptr(AVCodecContext) encoder = g_steal_pointer(&coder->encoder);
    return !encoder || encode(encoder, NULL, packets, error);
}
