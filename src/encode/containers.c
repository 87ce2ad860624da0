#include "encode/container.h"
#include "encode/video.h"
#include "render/png.h"
#include "render/svg.h"

#include <stdlib.h>

static bool write_avi(const Film *film, Codec codec, const OutFile *file, Job *job, GError **error)
{
    VideoSettings settings = {
        .codec = codec_settings(codec),
        .muxer = {.name = "avi", .codec_tag = codec_settings(codec)->avi_tag},
    };
    return video_write(film, &settings, file, job, error);
}

static bool write_mp4(const Film *film, Codec codec, const OutFile *file, Job *job, GError **error)
{
    // With its index first, the file plays while it downloads.
    VideoSettings settings = {
        .codec = codec_settings(codec),
        .muxer = {.name = "mp4", .options = "movflags=+faststart", .global_header = true},
    };
    return video_write(film, &settings, file, job, error);
}

static bool write_page(const Film *film, Codec codec, const OutFile *file, Job *job, GError **error)
{
    return write_mp4(film, codec, file, job, error) && page_wrap_video(film, file, error);
}

// Delays are hundredths of a second, and browsers slow down a delay of one.
enum { TICKS_PER_SECOND = 100, HIGHEST_RATE = 50 };

static const CodecSettings gif_codec = {
    .name = "gif",
    .encoder = "gif",
    .pixels = AV_PIX_FMT_PAL8,
    .bytes_per_pixel = 10,
};

static FilmFormat fit_rate(FilmFormat wanted)
{
    int nearest = 1;
    for (int rate = 2; rate <= HIGHEST_RATE; rate++)
        if (TICKS_PER_SECOND % rate == 0 && abs(rate - wanted.fps) < abs(nearest - wanted.fps))
            nearest = rate;
    wanted.fps = nearest;
    return wanted;
}

static bool write_gif(const Film *film, G_GNUC_UNUSED Codec codec, const OutFile *file, Job *job,
                      GError **error)
{
    if (budget_threads(film->format, gif_codec.bytes_per_pixel, 1, error) == 0)
        return false;
    g_autofree Palette *palette = palette_new(film, job, error);
    g_autofree char *delay = g_strdup_printf("final_delay=%d", TICKS_PER_SECOND / film->format.fps);
    VideoSettings settings = {
        .codec = &gif_codec,
        .muxer = {.name = "gif", .options = delay, .holds_packet = true},
        .palette = palette,
        .is_one_segment = true,
    };
    return palette && video_write(film, &settings, file, job, error);
}

static bool write_png(const Film *film, G_GNUC_UNUSED Codec codec, const OutFile *file,
                      G_GNUC_UNUSED Job *job, GError **error)
{
    if (budget_threads(film->format, PNG_BYTES_PER_PIXEL, 1, error) == 0)
        return false;
    g_autoptr(DrawList) list = draw_list_new();
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    film->compose(film, film->frames - 1, list);
    g_autoptr(GBytes) png = png_encode(cpu_render(renderer, list), false, error);
    if (png)
        fwrite(g_bytes_get_data(png, NULL), 1, g_bytes_get_size(png), file->stream);
    return png != NULL;
}

static bool write_svg(const Film *film, G_GNUC_UNUSED Codec codec, const OutFile *file,
                      G_GNUC_UNUSED Job *job, GError **error)
{
    if (budget_threads(film->format, PNG_BYTES_PER_PIXEL, 1, error) == 0)
        return false;
    g_autoptr(DrawList) list = draw_list_new();
    film->compose(film, film->frames - 1, list);
    svg_write(list, file->stream);
    return true;
}

const Container containers[] = {
    {.extension = ".avi",
     .codecs = {CODEC_H264, CODEC_MJPEG, CODEC_MPEG4},
     .fallback = CODEC_MJPEG,
     .fit = codec_fit,
     .write = write_avi},
    {.extension = ".mp4",
     .codecs = {CODEC_H264, CODEC_MPEG4},
     .fit = codec_fit,
     .write = write_mp4},
    {.extension = ".html",
     .has_stops = true,
     .codecs = {CODEC_H264},
     .fit = codec_fit,
     .write = write_page},
    {.extension = ".gif", .fit = fit_rate, .write = write_gif},
    {.extension = ".png", .is_still = true, .write = write_png},
    {.extension = ".svg", .is_still = true, .write = write_svg},
    {0},
};
