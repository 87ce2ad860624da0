#include "table/formats/archive.h"

#include "table/buffer.h"
#include "table/lookup.h"
#include "util/text.h"

#include <archive.h>
#include <archive_entry.h>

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
    MOST_LISTED = 8,
    TAR_MARK_AT = 257,
};

static const char zip_start[] = "PK\3\4";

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
    static const char *const starts[] = {zip_start, "\x1F\x8B", "\3757zXZ"};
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
    archive_read_support_filter_gzip(archive);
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

// Moves to the next file. One whose name the locale cannot hold is called by its number.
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
        walk->path =
            path ? g_utf8_make_valid(path, -1) : g_strdup_printf("file %zu", walk->members);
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

static size_t walk_position(const Walk *walk)
{
    return (size_t)MAX(archive_filter_bytes(walk->archive, -1), 0);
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

// A compressed stream can be passed only by unpacking it.
static bool walk_pass(const Walk *walk, GError **error)
{
    g_auto(Buffer) scratch = {0};
    return archive_filter_count(walk->archive) == 1 || read_entry(walk, &scratch, false, error);
}

char **archive_list_zip(const Reading *reading)
{
    if (!span_starts_with(reading->text, zip_start))
        return NULL;
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_auto(Walk) walk = walk_start(reading);
    while (walk_next(&walk))
        g_strv_builder_add(paths, walk.path);
    return g_strv_builder_end(paths);
}

GBytes *archive_extract(const Reading *reading, const char *path, GError **error)
{
    g_auto(Walk) walk = walk_start(reading);
    while (walk_next(&walk))
        if (strcmp(walk.path, path) == 0)
            return walk_read(&walk, error);
    return !walk.failed || refuse_damage(&walk, error) ? g_bytes_new_static("", 0) : NULL;
}

static char *list_names(char **names)
{
    GString *list = g_string_new(NULL);
    for (size_t i = 0; names[i] && i <= MOST_LISTED; i++)
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "",
                               i < MOST_LISTED ? span_excerpt(span_of(names[i])).text : "...");
    return g_string_free(list, FALSE);
}

// A member may be named without its folder, and without its ending too.
static size_t find_by_stem(char **names, const char *typed)
{
    size_t place = 0;
    for (; names[place]; place++) {
        const char *slash = strrchr(names[place], '/');
        Span rest = span_of(slash ? slash + 1 : names[place]);
        if (span_take(&rest, typed) && (!*rest.start || *rest.start == '.'))
            break;
    }
    return place;
}

bool archive_find_sheet(char **names, const char *typed, size_t *place, GError **error)
{
    size_t count = g_strv_length(names);
    *place = names_find((const char *const *)names, count, typed);
    if (*place == count)
        *place = find_by_stem(names, typed);
    size_t number;
    if (*place == count && name_as_number(typed, &number) && number > 0)
        *place = number - 1;
    g_autofree char *list = list_names(names);
    return *place < count || fail_as(error, ERROR_USAGE, "--sheet: there is no %s among %s",
                                     span_excerpt(span_of(typed)).text, list);
}

void archive_report_choice(Reading *reading, char **names, size_t place)
{
    g_autofree char *list = list_names(names);
    if (names[1])
        reading_notice(reading, "read %s, of %s (--sheet chooses another)",
                       span_excerpt(span_of(names[place])).text, list);
}

// Not what macOS adds, nor any other hidden file.
static bool is_visible(const char *path)
{
    const char *slash = strrchr(path, '/');
    return *(slash ? slash + 1 : path) != '.' && !g_str_has_prefix(path, "__MACOSX/");
}

// 0 for documentation, and more the surer the name is a table's.
static int table_merit(const char *path)
{
    if (g_regex_match_simple("(^|/)(readme|licen[cs]e|index$)|\\.(names|md|pdf|html?|docx?)$", path,
                             G_REGEX_CASELESS, 0))
        return 0;
    return 1 + g_regex_match_simple("\\.([ct]sv|tab|data?|arff|xlsx|np[yz])(\\.\\w+)?$", path,
                                    G_REGEX_CASELESS, 0);
}

static size_t find_likeliest(char **paths)
{
    size_t best = 0;
    int best_merit = 0;
    for (size_t i = 0; paths[i] && best_merit < 2; i++) {
        if (table_merit(paths[i]) > best_merit) {
            best = i;
            best_merit = table_merit(paths[i]);
        }
    }
    return best;
}

// Some zip archives are files of another format.
static bool check_members(char **paths, GError **error)
{
    const char *const *members = (const char *const *)paths;
    if (g_strv_contains(members, "content.xml") || g_strv_contains(members, "xl/workbook.bin") ||
        g_strv_contains(members, "Index/Document.iwa"))
        return fail(error, "this is an OpenDocument, Numbers or binary Excel workbook; save it as "
                           ".xlsx or as CSV UTF-8");
    if (g_strv_contains(members, "format.npy") && g_strv_contains(members, "shape.npy"))
        return fail(error, "this is a SciPy sparse matrix; save matrix.toarray() with numpy.save");
    return *paths || fail(error, "the archive holds no file");
}

static bool unpack_member(Reading *reading, char **paths, GError **error)
{
    if (!check_members(paths, error))
        return false;
    size_t place = find_likeliest(paths);
    // The name is for the sheet of a workbook that is the only member.
    if (reading->sheet && !(!paths[1] && g_str_has_suffix(paths[0], ".xlsx"))) {
        if (!archive_find_sheet(paths, g_steal_pointer(&reading->sheet), &place, error))
            return false;
    } else {
        archive_report_choice(reading, paths, place);
    }
    return reading_replace(reading, archive_extract(reading, paths[place], error));
}

bool archive_unpack_table(Reading *reading, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GBytes) packed = g_bytes_ref(reading->bytes); // must outlive the walk
    g_autoptr(GStrvBuilder) visible = g_strv_builder_new();
    g_auto(Walk) walk = walk_start(reading);
    while (walk_next(&walk)) {
        if (archive_format(walk.archive) == ARCHIVE_FORMAT_RAW)
            return reading_replace(reading, walk_read(&walk, error));
        if (is_visible(walk.path))
            g_strv_builder_add(visible, walk.path);
        if (!walk_pass(&walk, error))
            return false;
    }
    g_auto(GStrv) paths = g_strv_builder_end(visible);
    return walk.failed ? refuse_damage(&walk, error) : unpack_member(reading, paths, error);
}
