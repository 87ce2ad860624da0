// Excel's .xlsx: a zip archive of XML, whose sheets share their strings and their number formats.
#include "table/formats/archive.h"
#include "table/formats/formats.h"
#include "table/formats/members.h"
#include "table/formats/sheet.h"
#include "table/formats/xml.h"
#include "util/text.h"

enum { BUILTIN_FORMATS = 164, FEWEST_NUMBERS = 4, MOST_SEARCHED_SHEETS = 10 };

static const char index_path[] = "xl/workbook.xml";
static const char links_path[] = "xl/_rels/workbook.xml.rels";

typedef struct {
    Book book;
    GHashTable *parts; // a link's ID, or the last word of its type -> the path in the archive
    GPtrArray *names;  // of the sheets, the hidden ones last; ends with NULL
    GPtrArray *links;  // each sheet's ID
} Workbook;

static void workbook_clear(Workbook *workbook)
{
    buffer_clear(&workbook->book.strings);
    buffer_clear(&workbook->book.string_ends);
    g_byte_array_unref(workbook->book.styles);
    g_hash_table_unref(workbook->parts);
    g_ptr_array_unref(workbook->names);
    g_ptr_array_unref(workbook->links);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Workbook, workbook_clear)

bool workbook_recognise(const Reading *reading)
{
    g_auto(GStrv) paths = archive_list_zip(reading);
    return paths && g_strv_contains((const char *const *)paths, index_path);
}

static char *copy_attribute(const Tag *tag, const char *name)
{
    g_autoptr(GString) text = g_string_new(NULL);
    xml_append_text(tag_attribute(tag, name), text);
    return span_copy(span_of(text->str));
}

static void read_links(Workbook *workbook, Span xml)
{
    for (Tag tag; xml_take_element(&xml, "Relationship", "Relationships", &tag);) {
        g_autofree char *target = copy_attribute(&tag, "Target");
        g_autofree char *type = copy_attribute(&tag, "Type");
        char *path = *target == '/' ? g_strdup(target + 1) : g_strconcat("xl/", target, NULL);
        const char *slash = strrchr(type, '/');
        g_hash_table_insert(workbook->parts, g_strdup(slash ? slash : type), g_strdup(path));
        g_hash_table_insert(workbook->parts, copy_attribute(&tag, "Id"), path);
    }
}

static void list_sheets(Workbook *workbook, Span xml, bool hidden)
{
    for (Tag tag; xml_take_element(&xml, "sheet", "sheets", &tag);) {
        if (hidden == (span_find(tag_attribute(&tag, "state"), "idden") != NULL)) {
            g_ptr_array_add(workbook->names, copy_attribute(&tag, "name"));
            g_ptr_array_add(workbook->links, copy_attribute(&tag, "id"));
        }
    }
}

static void read_index(Workbook *workbook, Span xml)
{
    list_sheets(workbook, xml, false);
    list_sheets(workbook, xml, true);
    Tag tag;
    workbook->book.from_1904 =
        xml_take_element(&xml, "workbookPr", "workbook", &tag) &&
        span_is_one_of(tag_attribute(&tag, "date1904"), (const char *[]){"1", "true", NULL});
}

static void read_strings(Workbook *workbook, Span xml)
{
    Book *book = &workbook->book;
    g_autoptr(GString) text = g_string_new(NULL);
    for (Tag tag; xml_take_element(&xml, "si", "sst", &tag);) {
        if (!tag.is_empty) {
            sheet_take_string(&xml, "si", text);
            buffer_add_cell(&book->strings, span_of(text->str));
        }
        const char *end = (const char *)&book->strings.size;
        buffer_add(&book->string_ends, (Span){end, end + sizeof(size_t)});
    }
}

// Letters in quotes, in brackets or after an escape are only shown; but [h] is a count of hours.
static Shows code_shows(const char *code)
{
    size_t zeros = strspn(code, "0");
    if (zeros > 1 && !code[zeros])
        return (Shows)MIN(SHOWS_PADDED + zeros, SHOWS_LAST);
    g_autoptr(GRegex) literal = g_regex_new("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+\\])[^]]*\\]|general",
                                            G_REGEX_CASELESS, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(literal, code, -1, 0, "", 0, NULL);
    if (!bare || !strpbrk(bare, "dmyhsDMYHS"))
        return SHOWS_NUMBER;
    return strpbrk(bare, "dyDY") || !strpbrk(bare, "hsHS") ? SHOWS_DATE : SHOWS_TIME;
}

// The numbers that the standard gives its built-in formats, East Asian ones included.
static Shows builtin_shows(size_t format)
{
    if ((format >= 18 && format <= 21) || (format >= 45 && format <= 47))
        return SHOWS_TIME;
    bool date = (format >= 14 && format <= 22) || (format >= 27 && format <= 36) ||
                (format >= 50 && format <= 58);
    return date ? SHOWS_DATE : SHOWS_NUMBER;
}

static size_t format_of(const Tag *tag)
{
    Span number = tag_attribute(tag, "numFmtId");
    size_t format;
    span_take_index(&number, G_MAXUINT16, &format);
    return format;
}

static void read_styles(Workbook *workbook, Span xml)
{
    g_autofree uint8_t *shows = g_new0(uint8_t, G_MAXUINT16 + 1);
    for (size_t format = 0; format < BUILTIN_FORMATS; format++)
        shows[format] = builtin_shows(format);
    Tag tag;
    for (Span rest = xml; xml_take_element(&rest, "numFmt", "cellXfs", &tag);) {
        g_autofree char *code = copy_attribute(&tag, "formatCode");
        shows[format_of(&tag)] = code_shows(code);
    }
    xml_take_element(&xml, "cellXfs", "styleSheet", &tag);
    while (xml_take_element(&xml, "xf", "cellXfs", &tag))
        g_byte_array_append(workbook->book.styles, &shows[format_of(&tag)], 1);
}

static const char *find_part(const Workbook *workbook, const char *key)
{
    const char *path = g_hash_table_lookup(workbook->parts, key);
    return path ? path : "";
}

static bool read_part(const Reading *reading, Workbook *workbook, const char *path,
                      void (*read)(Workbook *, Span), GError **error)
{
    g_autoptr(GBytes) xml = archive_extract(reading, path, error);
    if (xml)
        read(workbook, span_of_bytes(xml));
    return xml;
}

static bool read_shared_parts(const Reading *reading, Workbook *workbook, GError **error)
{
    if (!read_part(reading, workbook, links_path, read_links, error) ||
        !read_part(reading, workbook, index_path, read_index, error) ||
        !read_part(reading, workbook, find_part(workbook, "/styles"), read_styles, error) ||
        !read_part(reading, workbook, find_part(workbook, "/sharedStrings"), read_strings, error))
        return false;
    g_ptr_array_add(workbook->names, NULL);
    const Book *book = &workbook->book;
    const GError *fault = book->strings.fault ? book->strings.fault : book->string_ends.fault;
    if (fault)
        return fail(error, "%s", fault->message);
    return workbook->links->len > 0 || fail(error, "the workbook has no sheets");
}

static bool convert(const Reading *reading, const Workbook *workbook, size_t place, Sheet *sheet,
                    GError **error)
{
    g_auto(Reading) part = {
        .options = reading->options, .job = reading->job, .file_size = reading->file_size};
    const char *path = find_part(workbook, g_ptr_array_index(workbook->links, place));
    return reading_replace(&part, archive_extract(reading, path, error)) &&
           sheet_convert(&part, &workbook->book, sheet, error);
}

// The sheet that --sheet names; or else the first with numbers, since a cover often comes before.
static bool choose_sheet(Reading *reading, const Workbook *workbook, Sheet *sheet, GError **error)
{
    char **names = (char **)workbook->names->pdata;
    size_t place = 0;
    if (reading->sheet)
        return members_find(names, reading->sheet, &place, error) &&
               convert(reading, workbook, place, sheet, error);
    size_t searched = MIN(workbook->links->len, MOST_SEARCHED_SHEETS);
    for (size_t tries = 0; tries <= searched; tries++) {
        place = tries % searched; // the first again, if none will do
        g_clear_pointer(&sheet->csv, g_bytes_unref);
        if (!convert(reading, workbook, place, sheet, error))
            return false;
        if (sheet->numbers >= FEWEST_NUMBERS || searched == 1)
            break;
    }
    members_report_choice(reading, names, place);
    return true;
}

bool workbook_read(Reading *reading, GError **error)
{
    g_auto(Workbook) workbook = {
        .book.styles = g_byte_array_new(),
        .parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .names = g_ptr_array_new_with_free_func(g_free),
        .links = g_ptr_array_new_with_free_func(g_free),
    };
    Sheet sheet = {0};
    if (!read_shared_parts(reading, &workbook, error) ||
        !choose_sheet(reading, &workbook, &sheet, error))
        return false;
    reading_replace(reading, sheet.csv);
    if (sheet.unsaved_formulas > 0)
        reading_notice(
            reading,
            "%s formula%s with no saved value counted as missing (open the workbook in a "
            "spreadsheet and save it again)",
            text_count(sheet.unsaved_formulas).text, text_plural(sheet.unsaved_formulas));
    return delimited_read_converted(reading, "Excel workbook", error);
}
