#include "table/source.h"

#include "util/memory.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { READ_BYTES = 1 << 16, BYTES_TO_RECOGNISE = 1 << 10, PATIENCE_MILLISECONDS = 100 };

static bool make_room(char **bytes, size_t size, size_t *capacity, GError **error)
{
    if (size + READ_BYTES <= *capacity)
        return true;
    *capacity = 2 * (size + READ_BYTES);
    char *larger = memory_new(char, *capacity, error);
    if (!larger)
        return false;
    if (*bytes)
        memcpy(larger, *bytes, size);
    memory_free(*bytes);
    *bytes = larger;
    return true;
}

static GBytes *read_stream(FILE *stream, const Job *job, GError **error)
{
    memory_autofree char *bytes = NULL;
    size_t size = 0;
    size_t capacity = 0;
    GPollFD source = {.fd = fileno(stream), .events = G_IO_IN};
    for (ssize_t got = -1; got != 0;) {
        if (!job_continues(job, error) || !make_room(&bytes, size, &capacity, error))
            return NULL;
        // A silent pipe must not keep a cancelled job waiting.
        if (g_poll(&source, 1, PATIENCE_MILLISECONDS) <= 0)
            continue;
        got = read(source.fd, bytes + size, READ_BYTES);
        if (got < 0 && errno != EINTR && errno != EAGAIN) {
            g_set_error_literal(error, KREEL_ERROR, ERROR_FAILED, g_strerror(errno));
            return NULL;
        }
        size += (size_t)MAX(got, 0);
    }
    char *kept = g_steal_pointer(&bytes);
    return g_bytes_new_with_free_func(kept, size, memory_free, kept);
}

GBytes *source_open(const char *path, const Job *job, GError **error)
{
    if (strcmp(path, "-") == 0)
        return read_stream(stdin, job, error);
    FILE *stream = g_fopen(path, "rb");
    if (!stream) {
        g_set_error_literal(error, KREEL_ERROR, ERROR_FAILED, g_strerror(errno));
        return NULL;
    }
    g_autoptr(GMappedFile) map = g_mapped_file_new_from_fd(fileno(stream), FALSE, NULL);
    GBytes *bytes = map && g_mapped_file_get_length(map) > 0 ? g_mapped_file_get_bytes(map)
                                                             : read_stream(stream, job, error);
    (void)fclose(stream);
    return bytes;
}

Span source_span(GBytes *bytes)
{
    size_t size;
    const char *start = g_bytes_get_data(bytes, &size);
    return (Span){start, start + size};
}

static const char *recognise_other_form(Span bytes)
{
    static const struct {
        const char *start;
        const char *name;
    } forms[] = {
        {"PK\3\4", "a workbook or a zip archive"},
        {"\xD0\xCF\x11\xE0", "an Excel workbook"},
        {"\x1F\x8B", "a gzip archive"},
        {"BZh91AY", "a bzip2 archive"},
        {"\3757zXZ", "an xz archive"},
        {"\x28\xB5\x2F\xFD", "a Zstandard archive"},
        {"\xFF\xFE", "UTF-16 text"},
        {"\xFE\xFF", "UTF-16 text"},
        {"%PDF-", "a PDF document"},
        {"MATLAB 5.0 MAT", "a MATLAB file"},
        {"<?xml", "XML"},
        {"<!DOCTYPE", "a web page"},
        {"<html", "a web page"},
        {"{\"", "JSON"},
        {"{\n", "JSON"},
        {"[{", "JSON"},
        {"[[", "JSON"},
        {"[\n", "JSON"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        if (span_starts_with(bytes, forms[i].start))
            return forms[i].name;
    bool has_nul = memchr(bytes.start, '\0', MIN(span_length(bytes), BYTES_TO_RECOGNISE));
    return has_nul ? "UTF-16 or binary, for it holds NUL bytes" : NULL;
}

bool source_as_text(Span *bytes, GError **error)
{
    span_take(bytes, "\xEF\xBB\xBF");
    const char *form = recognise_other_form(*bytes);
    return !form || fail(error, "this is %s; save the table in it as CSV UTF-8", form);
}
