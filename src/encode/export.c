#include "encode/export.h"

#include "encode/video.h"
#include "render/png.h"
#include "render/svg.h"
#include "util/memory.h"
#include "util/system.h"

#include <omp.h>

enum {
    SMALL_BLOCKS = 12 << 20,    // glyphs, draw lists and an encoder's tables
    THREAD_OVERHEAD = 72 << 20, // the addresses that the C library takes for a stack and a heap
    AMPLE_BYTES = 1500 << 20,   // no further thread is worth more memory than this in all
};

static bool write_png(const DrawList *list, FILE *stream, GError **error)
{
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    return png_write(cpu_render(renderer, list), stream, error);
}

static bool write_svg(const DrawList *list, FILE *stream, GError **error G_GNUC_UNUSED)
{
    svg_write(list, stream);
    return true;
}

#define INDEX_FIRST "movflags=+faststart" // so that the file plays while it downloads

static const Container containers[] = {
    {".avi", .muxer = "avi", .codecs = {CODEC_H264, CODEC_MJPEG, CODEC_MPEG4},
     .fallback = CODEC_MJPEG},
    {".mp4", .muxer = "mp4", INDEX_FIRST, .codecs = {CODEC_H264, CODEC_MPEG4}},
    {".html", .muxer = "mp4", INDEX_FIRST, .codecs = {CODEC_H264}, .has_stops = true},
    {".gif", .muxer = "gif", .codecs = {CODEC_GIF}},
    {".png", .write_still = write_png},
    {".svg", .write_still = write_svg},
    {0},
};

static bool holds(const Container *container, Codec codec)
{
    for (int i = 0; i < MOST_CODECS; i++)
        if (container->codecs[i] == codec)
            return true;
    return codec == CODEC_DEFAULT;
}

// Of the containers that hold `codec`, such as ".avi or .mp4".
static char *list_extensions(Codec codec)
{
    const char *extensions[G_N_ELEMENTS(containers)];
    size_t count = 0;
    for (const Container *container = containers; container->extension; container++)
        if (holds(container, codec))
            extensions[count++] = container->extension;
    return text_list(extensions, count, " or ");
}

static const Container *find_container(const char *path)
{
    const char *extension = strrchr(path, '.');
    for (const Container *container = containers; extension && container->extension; container++)
        if (g_ascii_strcasecmp(extension, container->extension) == 0)
            return container;
    return outfile_is_stream(path) ? containers : NULL;
}

bool encoding_choose(Encoding *encoding, const char *path, Codec codec, FilmFormat wanted,
                     GError **error)
{
    const Container *container = find_container(path);
    g_autofree char *name = text_printable(path);
    g_autofree char *suitable = list_extensions(container ? codec : CODEC_DEFAULT);
    if (!container)
        return fail_as(error, ERROR_USAGE, "cannot tell the format of %s; end it in %s", name,
                       suitable);
    if (!holds(container, codec))
        return fail_as(error, ERROR_USAGE, "--codec %s is for %s; leave it out for %s",
                       codec_table[codec].name, suitable, container->extension);
    *encoding = (Encoding){container, codec ? codec : container->codecs[0], wanted};
    if (encoding_is_still(*encoding))
        return true;
    if (!codec && container->fallback && !codec_fit(encoding->codec, &wanted, NULL))
        encoding->codec = container->fallback;
    return codec_fit(encoding->codec, &encoding->format, error);
}

// How many threads can each have a renderer and `bytes_per_pixel` more for an encoder; 0, with a
// message, if not even one can. Those that ran short midway could not say so, or end the program.
static int affordable_threads(FilmFormat format, int bytes_per_pixel, GError **error)
{
    size_t each = cpu_render_bytes(format.width, format.height) + SMALL_BLOCKS +
                  (size_t)format.width * format.height * bytes_per_pixel;
    g_autoptr(GError) lack = NULL;
    if (!memory_suffices((double)each, &lack))
        return fail(error, "%s; try a --size smaller than %dx%d", lack->message, format.width,
                    format.height);
    size_t room = MIN(system_memory_available(), AMPLE_BYTES);
    return CLAMP((int)((room + THREAD_OVERHEAD) / (each + THREAD_OVERHEAD)), 1,
                 omp_get_max_threads());
}

static bool export_still(const Film *film, Encoding encoding, FILE *stream, GError **error)
{
    if (affordable_threads(film->format, PNG_BYTES_PER_PIXEL, error) == 0)
        return false;
    g_autoptr(DrawList) list = draw_list_new();
    film->compose(film, film->frames - 1, list);
    return encoding.container->write_still(list, stream, error);
}

bool export_film(const Film *film, Encoding encoding, const OutFile *file, Job *job, GError **error)
{
    av_log_set_level(AV_LOG_QUIET);
    if (encoding_is_still(encoding))
        return export_still(film, encoding, file->stream, error) && job_continues(job, error);
    int threads =
        affordable_threads(film->format, codec_table[encoding.codec].bytes_per_pixel, error);
    return threads > 0 && video_write(film, encoding, threads, file, job, error) &&
           (!encoding.container->has_stops || page_wrap_video(film, file, error)) &&
           job_continues(job, error);
}
