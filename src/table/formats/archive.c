#include "table/formats/archive.h"

#include "util/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <gio/gio.h>

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { FREE_MEGABYTES = 1 };
#else
enum { FREE_MEGABYTES = 250 }; // that any archive may unpack to
#endif

enum {
    MEGABYTE = 1000000,
    MOST_RATIO = 250, // tables that are nearly all zeros reach about 200
    READ_BYTES = 1 << 18,
    MOST_MEMBERS = 100000,
    TAR_MARK_AT = 257,
    ZIP_NAME_AT = 30,
};

static const char zip_start[] = "PK\3\4";
static const char gzip_start[] = "\x1F\x8B";

// One pass over an archive.
typedef struct {
    const Reading *reading;
    struct archive *archive;
    struct archive_entry *entry;
    char *path; // of the entry
    size_t members;
    bool failed;
} Walk;

bool archive_recognise(Span bytes)
{
    static const char *const starts[] = {zip_start, gzip_start, "\3757zXZ"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (span_starts_with(bytes, starts[i]))
            return true;
    Span block = {bytes.start + MIN(span_length(bytes), strlen("BZh9")), bytes.end};
    return (span_starts_with(bytes, "BZh") && span_starts_with(block, "1AY&SY")) ||
           (span_length(bytes) > TAR_MARK_AT && bytes.start[TAR_MARK_AT - 1] == '\0' &&
            span_starts_with((Span){bytes.start + TAR_MARK_AT, bytes.end}, "ustar"));
}

static Walk walk_start(const Reading *reading)
{
    struct archive *archive = archive_read_new();
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_format_tar(archive);
    if (span_starts_with(reading->text, zip_start))
        archive_read_support_format_zip(archive);
    else
        archive_read_support_format_raw(archive);
    int status = archive_read_open_memory(archive, reading->text.start, span_length(reading->text));
    return (Walk){.reading = reading, .archive = archive, .failed = status != ARCHIVE_OK};
}

static void walk_clear(Walk *walk)
{
    archive_read_free(walk->archive);
    g_free(walk->path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

static size_t walk_position(const Walk *walk)
{
    return (size_t)MAX(archive_filter_bytes(walk->archive, -1), 0);
}

// libarchive drops or recodes a name that is not ASCII. It stands in the header just passed, after
// its own length and that of the fields which follow it.
static char *read_zip_name(const Walk *walk)
{
    Span bytes = walk->reading->text;
    size_t end = MIN(walk_position(walk), span_length(bytes));
    for (size_t size = ZIP_NAME_AT; size <= MIN(end, G_MAXUINT16); size++) {
        const char *name = bytes.start + end - size + ZIP_NAME_AT;
        uint16_t lengths[2];
        memcpy(lengths, name - sizeof lengths, sizeof lengths);
        size_t length = GUINT16_FROM_LE(lengths[0]);
        if (span_starts_with((Span){name - ZIP_NAME_AT, name}, zip_start) &&
            ZIP_NAME_AT + length + GUINT16_FROM_LE(lengths[1]) == size)
            return span_copy((Span){name, name + length});
    }
    return g_strdup_printf("file %zu", walk->members);
}

// Moves to the next file.
static bool walk_next(Walk *walk)
{
    while (!walk->failed && walk->members++ < MOST_MEMBERS) {
        int status = archive_read_next_header(walk->archive, &walk->entry);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            walk->failed = status != ARCHIVE_EOF;
            break;
        }
        if (archive_entry_filetype(walk->entry) != AE_IFREG)
            continue;
        const char *path = archive_entry_pathname(walk->entry);
        g_free(walk->path);
        walk->path = path && g_utf8_validate(path, -1, NULL) ? g_strdup(path) : read_zip_name(walk);
        return true;
    }
    return false;
}

static bool refuse_damage(const Walk *walk, GError **error)
{
    if (walk->entry && archive_entry_is_encrypted(walk->entry))
        return fail(error, "the archive has a password; unpack it first");
    const char *cause = archive_error_string(walk->archive);
    g_autofree char *shown = text_printable(cause ? cause : "no cause is known");
    return fail(error, "the archive is damaged or cut short (%s); get another copy",
                g_strstrip(shown));
}

bool archive_check_growth(const Reading *reading, size_t unpacked, size_t packed, GError **error)
{
    return unpacked <= (size_t)FREE_MEGABYTES * MEGABYTE ||
           unpacked / MOST_RATIO <= MIN(packed, reading->file_size) ||
           fail(error,
                "the archive unpacks to over %d MB and over %d times its size, which is the "
                "limit; unpack it first if it is sound",
                FREE_MEGABYTES, MOST_RATIO);
}

// Reads the entry to its end, into `buffer` or only to see that it stays within the limit.
static bool read_entry(const Walk *walk, Buffer *buffer, bool keep, GError **error)
{
    size_t declared = (size_t)MAX(archive_entry_size(walk->entry), 0);
    if (!archive_check_growth(walk->reading, declared, SIZE_MAX, error))
        return false;
    size_t unpacked = 0;
    for (size_t room = keep ? declared + READ_BYTES : READ_BYTES; buffer_reserve(buffer, room);
         room = READ_BYTES) {
        la_ssize_t got = archive_read_data(walk->archive, buffer->bytes + buffer->size, READ_BYTES);
        if (got <= 0)
            return got == 0 || refuse_damage(walk, error);
        buffer->size += keep ? (size_t)got : 0;
        unpacked += (size_t)got;
        size_t stream = (size_t)MAX(archive_filter_bytes(walk->archive, 0), 0);
        if (!job_continues(walk->reading->job, error) ||
            !archive_check_growth(walk->reading, MAX(unpacked, stream), walk_position(walk), error))
            return false;
    }
    return true;
}

static GBytes *walk_read(const Walk *walk, GError **error)
{
    g_auto(Buffer) buffer = {0};
    return read_entry(walk, &buffer, true, error) ? buffer_finish(&buffer, error) : NULL;
}

static bool walk_to(Walk *walk, const char *path, int (*compare)(const char *, const char *))
{
    while (walk_next(walk))
        if (compare(walk->path, path) == 0)
            return true;
    return false;
}

bool archive_has_part(const Reading *reading, const char *path)
{
    if (!span_starts_with(reading->text, zip_start))
        return false;
    g_auto(Walk) walk = walk_start(reading);
    return walk_to(&walk, path, g_ascii_strcasecmp);
}

static GBytes *extract(const Reading *reading, const char *path,
                       int (*compare)(const char *, const char *), GError **error)
{
    g_auto(Walk) walk = walk_start(reading);
    if (walk_to(&walk, path, compare))
        return walk_read(&walk, error);
    if (walk.failed)
        refuse_damage(&walk, error);
    else
        g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                    "the file is damaged, since it lacks %s; get another copy",
                    excerpt_of(path).text);
    return NULL;
}

GBytes *archive_extract_part(const Reading *reading, const char *path, GError **error)
{
    return extract(reading, path, g_ascii_strcasecmp, error);
}

// Through GIO, because libarchive does not test a gzip stream's checksum, and a damaged one would
// give other numbers. Streams may follow one another.
static GBytes *gunzip(const Reading *reading, GError **error)
{
    g_autoptr(GConverter) zlib =
        G_CONVERTER(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP));
    g_auto(Buffer) out = {0};
    Span rest = reading->text;
    while (buffer_reserve(&out, READ_BYTES)) {
        size_t taken = 0;
        size_t given = 0;
        GConverterResult result = g_converter_convert(
            zlib, rest.start, MIN(span_length(rest), READ_BYTES), out.bytes + out.size, READ_BYTES,
            G_CONVERTER_NO_FLAGS, &taken, &given, NULL);
        rest.start += taken;
        out.size += given;
        if (result == G_CONVERTER_ERROR) {
            g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                        "the archive is damaged or cut short; get another copy");
            return NULL;
        }
        if (!job_continues(reading->job, error) ||
            !archive_check_growth(reading, out.size, (size_t)(rest.start - reading->text.start),
                                  error))
            return NULL;
        if (result == G_CONVERTER_FINISHED && !span_starts_with(rest, gzip_start))
            break;
        if (result == G_CONVERTER_FINISHED)
            g_converter_reset(zlib);
    }
    return buffer_finish(&out, error);
}

bool archive_unpack_table(Reading *reading, GError **error)
{
    if (span_starts_with(reading->text, gzip_start))
        return reading_replace(reading, gunzip(reading, error));
    G_GNUC_UNUSED g_autoptr(GBytes) packed = g_bytes_ref(reading->bytes); // must outlive the walk
    g_autoptr(GStrvBuilder) visible = g_strv_builder_new();
    g_auto(Walk) walk = walk_start(reading);
    while (walk_next(&walk)) {
        if (archive_format(walk.archive) == ARCHIVE_FORMAT_RAW)
            return reading_replace(reading, walk_read(&walk, error));
        if (member_is_visible(walk.path))
            g_strv_builder_add(visible, walk.path);
        // A compressed stream can be passed only by unpacking it.
        g_auto(Buffer) scratch = {0};
        if (archive_filter_count(walk.archive) > 1 && !read_entry(&walk, &scratch, false, error))
            return false;
    }
    g_auto(GStrv) paths = g_strv_builder_end(visible);
    if (walk.failed)
        return refuse_damage(&walk, error);
    size_t place;
    return members_choose(reading, paths, &place, error) &&
           reading_replace(reading, extract(reading, paths[place], strcmp, error));
}
