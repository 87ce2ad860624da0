// Excel's .xlsx: a zip archive of XML, whose sheets share their strings and their number formats.
#include "table/formats/workbook.h"

#include "table/formats/archive.h"
#include "table/formats/formats.h"

enum { MOST_SEARCHED_SHEETS = 10 };

static void workbook_clear(Workbook *workbook)
{
    buffer_clear(&workbook->strings);
    buffer_clear(&workbook->string_ends);
    g_array_unref(workbook->styles);
    g_hash_table_unref(workbook->parts);
    g_ptr_array_unref(workbook->names);
    g_ptr_array_unref(workbook->links);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Workbook, workbook_clear)

bool workbook_recognise(const Reading *reading)
{
    return archive_has_part(reading, "_rels/.rels");
}

// Those of the part at `path`, which is empty for the package itself.
static bool read_links(const Reading *reading, Workbook *workbook, const char *path, GError **error)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    g_autofree char *folder = g_strndup(path, (size_t)(name - path));
    g_autofree char *links_path = g_strconcat(folder, "_rels/", name, ".rels", NULL);
    g_autoptr(GBytes) bytes = archive_extract_part(reading, links_path, error);
    if (!bytes)
        return false;
    g_autofree char *base_path = g_strconcat("/", folder, NULL);
    g_autoptr(GUri) base = g_uri_build(0, "zip", NULL, NULL, -1, base_path, NULL, NULL);
    Span xml = span_of_bytes(bytes);
    for (Tag tag; xml_take_element(&xml, "Relationship", "Relationships", &tag);) {
        g_autofree char *target = tag_text(&tag, "Target");
        g_autofree char *type = tag_text(&tag, "Type");
        g_autoptr(GUri) part = g_uri_parse_relative(base, target, G_URI_FLAGS_PARSE_RELAXED, NULL);
        const char *found = part ? g_uri_get_path(part) : "";
        found += *found == '/';
        if (strchr(type, '/'))
            g_hash_table_insert(workbook->parts, g_strdup(strrchr(type, '/')), g_strdup(found));
        g_hash_table_insert(workbook->parts, tag_text(&tag, "Id"), g_strdup(found));
    }
    return true;
}

static void list_sheets(Workbook *workbook, Span xml, bool hidden)
{
    for (Tag tag; xml_take_element(&xml, "sheet", "sheets", &tag);) {
        if (hidden == (span_find(tag_attribute(&tag, "state"), "idden") != NULL)) {
            g_ptr_array_add(workbook->names, tag_text(&tag, "name"));
            g_ptr_array_add(workbook->links, tag_text(&tag, "id"));
        }
    }
}

static bool has_setting(Span xml, const char *element, const char *name)
{
    Tag tag;
    return xml_take_element(&xml, element, "workbook", &tag) && tag_flag(&tag, name);
}

static bool read_strings(Workbook *workbook, Span xml, GError **error)
{
    for (Tag tag; xml_take_element(&xml, "si", "sst", &tag);) {
        if (!tag.is_empty)
            xml_take_runs(&xml, "si", &workbook->strings);
        const char *end = (const char *)&workbook->strings.size;
        buffer_add(&workbook->string_ends, (Span){end, end + sizeof(size_t)});
    }
    return buffer_is_whole(&workbook->strings, error) &&
           buffer_is_whole(&workbook->string_ends, error);
}

// A workbook need not link to every kind of part. One that it does not link to is empty.
static GBytes *load_part(const Reading *reading, const Workbook *workbook, const char *kind,
                         GError **error)
{
    const char *path = g_hash_table_lookup(workbook->parts, kind);
    return path ? archive_extract_part(reading, path, error) : g_bytes_new(NULL, 0);
}

static bool read_shared_parts(const Reading *reading, Workbook *workbook, GError **error)
{
    static const char main_part[] = "/officeDocument";
    g_autoptr(GBytes) index = read_links(reading, workbook, "", error)
                                  ? load_part(reading, workbook, main_part, error)
                                  : NULL;
    if (!index)
        return false;
    Span xml = span_of_bytes(index);
    list_sheets(workbook, xml, false);
    list_sheets(workbook, xml, true);
    g_ptr_array_add(workbook->names, NULL);
    workbook->from_1904 = has_setting(xml, "workbookPr", "date1904");
    workbook->uncomputed = has_setting(xml, "calcPr", "fullCalcOnLoad");
    if (workbook->links->len == 0)
        return fail(error, "this is a binary Excel workbook or another Office document; save the "
                           "table in it as .xlsx or as CSV UTF-8");
    if (!read_links(reading, workbook, g_hash_table_lookup(workbook->parts, main_part), error))
        return false;
    g_autoptr(GBytes) styles = load_part(reading, workbook, "/styles", error);
    g_autoptr(GBytes) strings =
        styles ? load_part(reading, workbook, "/sharedStrings", error) : NULL;
    if (strings)
        styles_read(workbook->styles, span_of_bytes(styles));
    return strings && read_strings(workbook, span_of_bytes(strings), error);
}

static bool convert(const Reading *reading, const Workbook *workbook, size_t place, Sheet *sheet,
                    GError **error)
{
    const char *path = g_hash_table_lookup(workbook->parts, workbook->links->pdata[place]);
    g_autoptr(GBytes) xml = archive_extract_part(reading, path ? path : "a sheet", error);
    return xml && sheet_convert(reading, workbook, span_of_bytes(xml), sheet, error);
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
        if (sheet->numbers >= SHEET_FEWEST_NUMBERS || searched == 1)
            break;
    }
    members_report_choice(reading, names, place);
    return true;
}

static void report(Reading *reading, size_t count, const char *noun, const char *rest)
{
    if (count > 0)
        reading_notice(reading, "read %s %s", text_counted(count, noun).text, rest);
}

bool workbook_read(Reading *reading, GError **error)
{
    g_auto(Workbook) workbook = {
        .styles = g_array_new(FALSE, FALSE, sizeof(CellStyle)),
        .parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .names = g_ptr_array_new_with_free_func(g_free),
        .links = g_ptr_array_new_with_free_func(g_free),
    };
    Sheet sheet = {0};
    if (!read_shared_parts(reading, &workbook, error) ||
        !choose_sheet(reading, &workbook, &sheet, error))
        return false;
    reading_replace(reading, sheet.csv);
    report(reading, sheet.unsaved_formulas, "formula",
           "that nothing has computed as missing (open the workbook in a spreadsheet, recalculate "
           "it and save it)");
    report(reading, sheet.durations, "duration", "in seconds");
    report(reading, sheet.hidden_rows, "row", "that the sheet hides or filters (--rows chooses)");
    report(reading, sheet.hidden_columns, "column", "that the sheet hides (-f chooses)");
    return delimited_read_as(reading, "Excel workbook", error);
}
