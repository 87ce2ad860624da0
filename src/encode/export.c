#include "encode/export.h"

#include "encode/codec.h"
#include "encode/container.h"
#include "util/text.h"

#include <string.h>

const Container *encoding_container(Encoding encoding)
{
    return &containers[encoding.container];
}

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
    GString *list = g_string_new(NULL);
    for (size_t i = 0; containers[i].extension; i++)
        if (holds(&containers[i], codec))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", containers[i].extension);
    const char *comma = strrchr(list->str, ',');
    if (comma) {
        gssize place = comma - list->str;
        g_string_insert(g_string_erase(list, place, 1), place, " or");
    }
    return g_string_free(list, FALSE);
}

static bool find_container(size_t *row, const char *path, GError **error)
{
    const char *extension = strrchr(path, '.');
    for (*row = 0; extension && containers[*row].extension; ++*row)
        if (g_ascii_strcasecmp(extension, containers[*row].extension) == 0)
            return true;
    *row = 0;
    g_autofree char *name = text_printable(path);
    g_autofree char *known = list_extensions(CODEC_DEFAULT);
    return outfile_is_stream(path) ||
           fail_as(error, ERROR_USAGE, "cannot tell the format of %s; end it in %s", name, known);
}

bool encoding_choose(Encoding *encoding, const char *path, Codec codec, GError **error)
{
    size_t row = 0;
    if (!find_container(&row, path, error))
        return false;
    if (!holds(&containers[row], codec)) {
        g_autofree char *suitable = list_extensions(codec);
        return fail_as(error, ERROR_USAGE, "--codec %s is for %s; leave it out for %s",
                       codec_settings(codec)->name, suitable, containers[row].extension);
    }
    *encoding = (Encoding){.container = row, .codec = codec};
    return true;
}

bool encoding_is_still(Encoding encoding)
{
    return encoding_container(encoding)->is_still;
}

bool encoding_has_stops(Encoding encoding)
{
    return encoding_container(encoding)->has_stops;
}

FilmFormat encoding_fit(Encoding encoding, FilmFormat wanted)
{
    const Container *container = encoding_container(encoding);
    return container->fit ? container->fit(wanted) : wanted;
}

Codec encoding_codec(Encoding encoding, FilmFormat format)
{
    const Container *container = encoding_container(encoding);
    if (encoding.codec != CODEC_DEFAULT)
        return encoding.codec;
    if (container->fallback != CODEC_DEFAULT && !codec_check(container->codecs[0], format, NULL))
        return container->fallback;
    return container->codecs[0];
}

bool encoding_check(Encoding encoding, FilmFormat wanted, GError **error)
{
    FilmFormat format = encoding_fit(encoding, wanted);
    Codec codec = encoding_codec(encoding, format);
    return codec == CODEC_DEFAULT || codec_check(codec, format, error);
}

bool export_film(const Film *film, Encoding encoding, OutFile *file, Job *job, GError **error)
{
    av_log_set_level(AV_LOG_QUIET);
    job_report(job, 0, 1);
    Codec codec = encoding_codec(encoding, film->format);
    if (!encoding_check(encoding, film->format, error) ||
        !encoding_container(encoding)->write(film, codec, file, job, error) ||
        !job_continues(job, error) || !outfile_commit(file, error))
        return false;
    job_report(job, 1, 1);
    return true;
}
