// A sheet lists only the cells that are filled. Its rows are first written without the empty cells
// at their ends, and padded once the table's edges are known.
#include "table/formats/sheet.h"

#include "table/formats/archive.h"
#include "table/formats/xml.h"
#include "table/text/number.h"
#include "util/text.h"

#include <math.h>

enum {
    MOST_ROWS = 1 << 20, // of any workbook
    MOST_COLUMNS = 1 << 14,
    LETTERS = 26,
    DAY_SECONDS = 24 * 60 * 60,
    LAST_DAY = 2950000,    // in the year 9976
    DAYS_TO_1904 = 1462,   // from the last day but one of 1899
    MISSING_LEAP_DAY = 60, // which Excel gives 1900
    SURE_DIGITS = 15,
};

// The cells of a row, from its first that is filled to its last.
typedef struct {
    size_t end; // in the text
    size_t first;
    size_t past; // the last column; 0 in an empty row
} Row;

typedef struct {
    const Reading *reading;
    const Book *book;
    Sheet *sheet;
    Buffer text;
    GArray *rows;
    size_t next_column;
    size_t first; // column of any row
    size_t past;
    GString *scratch;
} Conversion;

typedef struct {
    size_t column;
    size_t style;
    Span type;
    Span value;
    bool has_formula;
} SheetCell;

void sheet_take_string(Span *xml, const char *within, GString *text)
{
    g_string_truncate(text, 0);
    for (Tag tag; xml_take_tag(xml, &tag) && !(tag.closes && tag_is(&tag, within));) {
        if (tag.closes || tag.is_empty)
            continue;
        if (tag_is(&tag, "t"))
            xml_append_text(xml_text(*xml), text);
        else if (tag_is(&tag, "rPh")) // how to pronounce it
            xml_take_element(xml, "", "rPh", &tag);
    }
}

// B3 is in column 1.
static size_t column_of(Span reference)
{
    size_t column = 0;
    for (const char *at = reference.start; at < reference.end && *at >= 'A' && *at <= 'Z'; at++)
        column = MIN(column * LETTERS + (size_t)(*at - 'A' + 1), MOST_COLUMNS + 1);
    return column - 1;
}

static SheetCell take_cell(Conversion *conversion, Span *xml, Tag tag)
{
    SheetCell cell = {
        .column = conversion->next_column, .type = span_of("n"), .value = span_of("")};
    for (Span name, value; xml_take_attribute(&tag.attributes, &name, &value);) {
        if (span_equal(name, span_of("r")))
            cell.column = column_of(value);
        else if (span_equal(name, span_of("t")))
            cell.type = value;
        else if (span_equal(name, span_of("s")))
            span_take_index(&value, G_MAXINT32, &cell.style);
    }
    for (bool open = !tag.is_empty; open && xml_take_tag(xml, &tag);) {
        if (tag.closes) {
            open = !tag_is(&tag, "c");
        } else if (tag_is(&tag, "v") && !tag.is_empty) {
            cell.value = xml_text(*xml);
            xml->start = cell.value.end;
        } else if (tag_is(&tag, "is") && !tag.is_empty) {
            sheet_take_string(xml, "is", conversion->scratch);
            cell.value = span_of(conversion->scratch->str);
            cell.type = span_of("inlineStr");
        } else {
            cell.has_formula |= tag_is(&tag, "f");
        }
    }
    return cell;
}

static Span shared_string(const Book *book, Span number)
{
    const size_t *ends = (const size_t *)(const void *)book->string_ends.bytes;
    size_t count = book->string_ends.size / sizeof *ends;
    size_t place;
    if (!span_take_index(&number, count, &place) || place == count || ends[place] == 0)
        return span_of("");
    return (Span){book->strings.bytes + (place > 0 ? ends[place - 1] : 0),
                  book->strings.bytes + ends[place]};
}

// As 2024-01-31, 2024-01-31 10:30:00 or 10:30:00.
static Span format_date(const Book *book, double days, Shows shows, GString *out)
{
    int64_t seconds = llround(days * DAY_SECONDS);
    g_string_truncate(out, 0);
    if (shows == SHOWS_DATE) {
        guint day = (guint)(seconds / DAY_SECONDS);
        GDate date = {0};
        g_date_set_dmy(&date, 30, G_DATE_DECEMBER, 1899);
        g_date_add_days(&date, day + (book->from_1904 ? DAYS_TO_1904 : day < MISSING_LEAP_DAY));
        seconds %= DAY_SECONDS;
        g_string_printf(out, "%04d-%02d-%02d%s", g_date_get_year(&date), g_date_get_month(&date),
                        g_date_get_day(&date), seconds > 0 ? " " : "");
    }
    if (shows == SHOWS_TIME || seconds > 0)
        g_string_append_printf(out, "%02d:%02d:%02d", (int)(seconds / 3600),
                               (int)(seconds / 60 % 60), (int)(seconds % 60));
    return span_of(out->str);
}

// Excel saves 5.1 as 5.0999999999999996, which nobody wants to get back.
static bool has_rounding_tail(Span number)
{
    return span_length(number) > SURE_DIGITS &&
           (span_find(number, "00000") || span_find(number, "99999"));
}

static Span pad_with_zeros(Span number, size_t digits, GString *out)
{
    g_string_truncate(out, 0);
    Span rest = number;
    bool whole = span_take_index(&rest, 0, &(size_t){0}) && span_length(rest) == 0;
    while (whole && out->len + span_length(number) < digits)
        g_string_append_c(out, '0');
    return span_of(g_string_append_len(out, number.start, (gssize)span_length(number))->str);
}

static Span format_number(Conversion *conversion, const SheetCell *cell)
{
    const GByteArray *styles = conversion->book->styles;
    Shows shows = cell->style < styles->len ? styles->data[cell->style] : SHOWS_NUMBER;
    bool tidy = conversion->reading->options->keep_original && has_rounding_tail(cell->value);
    conversion->sheet->numbers += shows != SHOWS_DATE && shows != SHOWS_TIME;
    if (shows >= SHOWS_PADDED)
        return pad_with_zeros(cell->value, shows - SHOWS_PADDED, conversion->scratch);
    double number;
    if ((shows == SHOWS_NUMBER && !tidy) ||
        !number_parse(cell->value.start, cell->value.end, '.', &number) || isinf(number))
        return cell->value;
    if (shows != SHOWS_NUMBER && number >= 0 && number <= LAST_DAY)
        return format_date(conversion->book, number, shows, conversion->scratch);
    return span_of(g_string_assign(conversion->scratch, text_exact(number).text)->str);
}

static void add_commas(Buffer *text, size_t count)
{
    while (count-- > 0)
        buffer_put(text, ',');
}

// The text of a cell that has a value. Sets *is_csv if it needs no quotes put around it.
static Span format_cell(Conversion *conversion, const SheetCell *cell, bool *is_csv)
{
    *is_csv = true;
    if (span_equal(cell->type, span_of("n")))
        return format_number(conversion, cell);
    if (span_equal(cell->type, span_of("s")))
        return shared_string(conversion->book, cell->value);
    if (span_equal(cell->type, span_of("b")))
        return span_of(*cell->value.start == '0' ? "FALSE" : "TRUE");
    *is_csv = false;
    if (span_equal(cell->type, span_of("inlineStr")))
        return cell->value;
    xml_append_text(cell->value, g_string_truncate(conversion->scratch, 0));
    return span_of(conversion->scratch->str);
}

static bool add_cell(Conversion *conversion, const SheetCell *cell, GError **error)
{
    if (conversion->rows->len == 0 || cell->column < conversion->next_column ||
        cell->column >= MOST_COLUMNS)
        return fail(error, "the sheet's cells are out of order; open it and save it again");
    conversion->next_column = cell->column + 1;
    if (span_length(cell->value) == 0) {
        conversion->sheet->unsaved_formulas +=
            cell->has_formula && span_equal(cell->type, span_of("n"));
        return true;
    }
    bool is_csv;
    Span text = format_cell(conversion, cell, &is_csv);
    if (span_length(text) == 0)
        return true;
    Row *row = &g_array_index(conversion->rows, Row, conversion->rows->len - 1);
    if (row->past == 0)
        row->first = cell->column;
    else
        add_commas(&conversion->text, cell->column + 1 - row->past);
    if (is_csv)
        buffer_add(&conversion->text, text);
    else
        buffer_add_cell(&conversion->text, text);
    row->end = conversion->text.size;
    row->past = cell->column + 1;
    conversion->first = MIN(conversion->first, row->first);
    conversion->past = MAX(conversion->past, row->past);
    return true;
}

static bool start_row(Conversion *conversion, const Tag *tag, GError **error)
{
    Span reference = tag_attribute(tag, "r");
    size_t number;
    if (!span_take_index(&reference, MOST_ROWS + 1, &number))
        number = conversion->rows->len + 1;
    if (number <= conversion->rows->len || number > MOST_ROWS)
        return fail(error, "the sheet's rows are out of order; open it and save it again");
    g_array_set_size(conversion->rows, (guint)number);
    conversion->next_column = 0;
    return job_continues(conversion->reading->job, error);
}

static bool take_rows(Conversion *conversion, GError **error)
{
    Span xml = conversion->reading->text;
    Tag tag;
    if (!xml_take_element(&xml, "sheetData", "worksheet", &tag) || tag.is_empty)
        return true;
    while (xml_take_tag(&xml, &tag)) {
        if (tag.closes && tag_is(&tag, "sheetData"))
            return true;
        if (!tag.closes && tag_is(&tag, "c")) {
            SheetCell cell = take_cell(conversion, &xml, tag);
            // Gaps and shared strings can make the text far longer than the XML.
            if (!add_cell(conversion, &cell, error) ||
                !archive_check_growth(conversion->reading, conversion->text.size, SIZE_MAX, error))
                return false;
        } else if (!tag.closes && tag_is(&tag, "row") && !start_row(conversion, &tag, error)) {
            return false;
        }
    }
    return fail(error, "the sheet is damaged or cut short; get another copy");
}

static GBytes *pad_rows(Conversion *conversion, GError **error)
{
    const Row *rows = (const Row *)(void *)conversion->rows->data;
    size_t count = conversion->rows->len;
    while (count > 0 && rows[count - 1].past == 0)
        count--;
    size_t filled = 0;
    for (size_t i = 0; i < count; i++)
        filled += rows[i].past > 0;
    size_t columns = conversion->past - conversion->first;
    g_autoptr(GBytes) cells = buffer_finish(&conversion->text, error);
    if (!cells ||
        (filled > 0 && !reading_check_sparse_size(conversion->reading, filled, columns, error)))
        return NULL;
    Span text = span_of_bytes(cells);
    g_auto(Buffer) csv = {0};
    buffer_reserve(&csv, span_length(text) + count + filled * columns);
    const char *at = text.start;
    for (const Row *row = rows; count-- > 0; row++) {
        if (row->past > 0) {
            add_commas(&csv, row->first - conversion->first);
            buffer_add(&csv, (Span){at, text.start + row->end});
            add_commas(&csv, conversion->past - row->past);
            at = text.start + row->end;
        }
        buffer_put(&csv, '\n');
    }
    return buffer_finish(&csv, error);
}

bool sheet_convert(const Reading *reading, const Book *book, Sheet *sheet, GError **error)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, TRUE, sizeof(Row));
    g_autoptr(GString) scratch = g_string_new(NULL);
    *sheet = (Sheet){0};
    Conversion conversion = {.reading = reading,
                             .book = book,
                             .sheet = sheet,
                             .rows = rows,
                             .first = MOST_COLUMNS,
                             .scratch = scratch};
    buffer_reserve(&conversion.text, span_length(reading->text) / 2);
    if (take_rows(&conversion, error))
        sheet->csv = pad_rows(&conversion, error);
    buffer_clear(&conversion.text);
    return sheet->csv;
}
