#include "encode/budget.h"
#include "encode/container.h"
#include "encode/video.h"

#include <stdlib.h>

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

const Container gif_container = {.extension = ".gif", .fit = fit_rate, .write = write_gif};
