#include "encode/export.h"

#include "encode/converter.h"
#include "encode/video.h"
#include "render/svg.h"

static bool png_write(const DrawList *list, FILE *stream, GError **error)
{
    g_autoptr(AVCodecContext) encoder = encoder_open(
        (Encoding){.container = CONTAINER_PNG}, (FilmFormat){list->width, list->height, 1}, error);
    if (!encoder)
        return false;
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    g_autoptr(Converter) converter = converter_new(encoder, NULL);
    g_autoptr(AVFrame) frame = allocated(av_frame_alloc());
    g_autoptr(AVPacket) packet = allocated(av_packet_alloc());
    converter_fill(converter, cpu_render(renderer, list), frame);
    if (!encoder_pack(encoder, frame, packet, error))
        return false;
    fwrite(packet->data, 1, (size_t)packet->size, stream);
    return true;
}

// The commit finds any write that failed.
static bool still_write(const Film *film, Container container, FILE *stream, GError **error)
{
    g_autoptr(DrawList) list = draw_list_new();
    film->compose(film, film->frames - 1, list);
    if (container == CONTAINER_PNG)
        return png_write(list, stream, error);
    svg_write(list, stream);
    return true;
}

bool export_film(const Film *film, Encoding encoding, OutFile *file, Job *job, GError **error)
{
    job_report(job, 0, 1);
    bool written = encoding_is_still(encoding)
                       ? still_write(film, encoding.container, file->stream, error)
                       : video_write(film, encoding, file, job, error);
    if (!written || !job_continues(job, error) || !outfile_commit(file, error))
        return false;
    job_report(job, 1, 1);
    return true;
}
