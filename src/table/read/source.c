// Files are copied, not mapped: a mapping changes under its reader when a script writes the file
// again, and kills it when the file shrinks.
#include "table/read/texts.h"
#include "util/system.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>

enum { READ_BYTES = 1 << 16, PART_BYTES = 2 << 20, PATIENCE_MILLISECONDS = 100 };

static const char attributes[] = "standard::type,standard::size,etag::value";

static GBytes *read_stream(FILE *stream, const Job *job, GError **error)
{
    g_auto(Buffer) buffer = {0};
    for (gssize got = -1; got != 0 && buffer_reserve(&buffer, READ_BYTES);) {
        if (!job_continues(job, error))
            return NULL;
        // A silent pipe must not keep a cancelled job waiting.
        got = system_read(stream, buffer.bytes + buffer.size, READ_BYTES, PATIENCE_MILLISECONDS);
        if (got < 0 && errno != EINTR && errno != EAGAIN) {
            g_set_error_literal(error, KREEL_ERROR, ERROR_FAILED, g_strerror(errno));
            return NULL;
        }
        buffer.size += (size_t)MAX(got, 0);
    }
    return buffer_finish(&buffer, error);
}

static bool read_part(GFileInputStream *stream, char *bytes, size_t offset, size_t size)
{
    size_t got;
    return stream && g_seekable_seek(G_SEEKABLE(stream), (goffset)offset, G_SEEK_SET, NULL, NULL) &&
           g_input_stream_read_all(G_INPUT_STREAM(stream), bytes + offset, size, &got, NULL,
                                   NULL) &&
           got == size;
}

static bool read_parts(GFile *file, char *bytes, size_t size, const Job *job)
{
    bool whole = true;
#pragma omp parallel reduction(& : whole) if (size > PART_BYTES)
    {
        g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, NULL);
#pragma omp for schedule(static)
        for (size_t offset = 0; offset < size; offset += PART_BYTES)
            whole = whole && !job_cancelled(job) &&
                    read_part(stream, bytes, offset, MIN(size - offset, PART_BYTES));
    }
    return whole;
}

static GFileInfo *query(GFile *file)
{
    return g_file_query_info(file, attributes, G_FILE_QUERY_INFO_NONE, NULL, NULL);
}

static bool is_unchanged(GFile *file, GFileInfo *before)
{
    g_autoptr(GFileInfo) after = query(file);
    return after && g_file_info_get_size(after) == g_file_info_get_size(before) &&
           g_strcmp0(g_file_info_get_etag(after), g_file_info_get_etag(before)) == 0;
}

static GBytes *read_regular(GFile *file, GFileInfo *info, const Job *job, GError **error)
{
    g_auto(Buffer) buffer = {0};
    size_t size = (size_t)g_file_info_get_size(info);
    if (buffer_reserve(&buffer, size) &&
        !(read_parts(file, buffer.bytes, size, job) && is_unchanged(file, info))) {
        if (job_continues(job, error))
            g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                        "the file changed while it was being read; try again once it is written");
        return NULL;
    }
    buffer.size = buffer.fault ? 0 : size;
    return buffer_finish(&buffer, error);
}

static FILE *open_file(const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    const char *cause = "this is Excel's lock file; open the one without ~$ in its name";
    if (!g_pattern_match_simple("~$*.xls*", name)) {
        FILE *stream = g_fopen(path, "rb");
        if (stream)
            return stream;
        cause = g_strerror(errno);
        // To fopen, a file that is held looks like one that is forbidden.
        if (!system_may_write(path) && errno == EBUSY)
            cause = "another program, such as Excel, has it open; close it there";
    }
    g_set_error_literal(error, KREEL_ERROR, ERROR_FAILED, cause);
    return NULL;
}

GBytes *source_read(const char *path, const Job *job, GError **error)
{
    if (strcmp(path, "-") == 0)
        return read_stream(stdin, job, error);
    FILE *stream = open_file(path, error);
    if (!stream)
        return NULL;
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GFileInfo) info = query(file);
    bool sized = info && g_file_info_get_file_type(info) == G_FILE_TYPE_REGULAR &&
                 g_file_info_get_size(info) > 0;
    GBytes *bytes = sized ? read_regular(file, info, job, error) : read_stream(stream, job, error);
    (void)fclose(stream);
    return bytes;
}
