// One sheet of a workbook, written as CSV. A sheet lists only the cells that are filled, and then
// which are merged, so its cells are gathered first and laid out once all is known.
#include "table/formats/archive.h"
#include "table/formats/workbook.h"

enum { MOST_ROWS = 1 << 20, MOST_COLUMNS = 1 << 14, LETTERS = 26, SURE_DIGITS = 15 };

typedef struct {
    uint32_t row, column; // from 0
} Address;

// Its text ends at `end`, and starts where that of the cell before it ends.
typedef struct {
    Address address;
    size_t end;
    bool is_text;
} FilledCell;

typedef struct {
    const Reading *reading;
    const Workbook *book;
    Sheet *sheet;
    Buffer text;
    Buffer cells;       // of FilledCell, in order
    GHashTable *merges; // the first Address of each range -> its last
    size_t rows;        // so far
    size_t next_column; // in the last of them
    bool row_is_hidden, row_is_filled;
    size_t filled_rows;
    size_t first_column, past_column; // of any row
    bool hidden_columns[MOST_COLUMNS];
} Grid;

// B3 is in row 2 and column 1. What is out of range becomes just too large.
static Address take_address(Span *reference)
{
    size_t column = 0;
    size_t row = 0;
    while (reference->start < reference->end && g_ascii_isupper(*reference->start))
        column = MIN(column, MOST_COLUMNS) * LETTERS + (size_t)(*reference->start++ - 'A' + 1);
    span_take_index(reference, MOST_ROWS + 1, &row);
    return (Address){(uint32_t)MIN(row - 1, MOST_ROWS), (uint32_t)MIN(column - 1, MOST_COLUMNS)};
}

// The cell that is being read, whose text starts there.
static Span text_from(const Grid *grid, size_t start)
{
    return (Span){grid->text.bytes + start, grid->text.bytes + grid->text.size};
}

static void replace_text(Grid *grid, size_t start, Span text)
{
    grid->text.size = start;
    buffer_add(&grid->text, text);
}

static bool look_up_string(Grid *grid, size_t start, GError **error)
{
    const Workbook *book = grid->book;
    const size_t *ends = (const size_t *)(const void *)book->string_ends.bytes;
    size_t count = book->string_ends.size / sizeof *ends;
    Span number = text_from(grid, start);
    size_t place;
    if (!span_take_index(&number, count, &place) || place == count)
        return fail(error, "the workbook has lost some of its text; get another copy");
    const char *strings = book->strings.bytes ? book->strings.bytes : "";
    replace_text(grid, start,
                 (Span){strings + (place > 0 ? ends[place - 1] : 0), strings + ends[place]});
    return true;
}

// Excel saves 5.1 as 5.0999999999999996, which nobody wants to get back.
static bool has_rounding_tail(Span number)
{
    return span_length(number) > SURE_DIGITS &&
           (span_find(number, "00000") || span_find(number, "99999"));
}

static void format_number(Grid *grid, size_t start, size_t place)
{
    static const CellStyle plain = {STYLE_NUMBER, ""};
    const GArray *styles = grid->book->styles;
    const CellStyle *style =
        place < styles->len ? &g_array_index(styles, CellStyle, place) : &plain;
    Span number = text_from(grid, start);
    if (style->kind == STYLE_NUMBER &&
        !(grid->reading->options->keep_original && has_rounding_tail(number)))
        return;
    grid->sheet->durations += style->kind == STYLE_DURATION;
    ShortText text;
    if (style_format(style, number, grid->book->from_1904, &text))
        replace_text(grid, start, span_of(text.text));
}

static bool is_number(Span text)
{
    double value;
    text = span_trim(text);
    return number_parse(text.start, text.end, '.', &value) ||
           number_parse(text.start, text.end, ',', &value);
}

static void keep_cell(Grid *grid, size_t start, size_t column, bool is_text)
{
    FilledCell cell = {{(uint32_t)grid->rows - 1, (uint32_t)column}, grid->text.size, is_text};
    buffer_add(&grid->cells, (Span){(const char *)&cell, (const char *)(&cell + 1)});
    grid->first_column = MIN(grid->first_column, column);
    grid->past_column = MAX(grid->past_column, column + 1);
    if (grid->sheet->numbers < SHEET_FEWEST_NUMBERS)
        grid->sheet->numbers += is_number(text_from(grid, start));
    grid->filled_rows += !grid->row_is_filled;
    grid->sheet->hidden_rows += !grid->row_is_filled && grid->row_is_hidden;
    grid->row_is_filled = true;
}

// Appends the value as it is stored. Returns whether there is a formula.
static bool take_value(Span *xml, Buffer *text)
{
    bool has_formula = false;
    for (Tag tag; xml_take_tag(xml, &tag) && !(tag.closes && tag_is(&tag, "c"));) {
        bool opens = !tag.closes && !tag.is_empty;
        if (opens && tag_is(&tag, "v"))
            xml_take_text(xml, text);
        else if (opens && tag_is(&tag, "is"))
            xml_take_runs(xml, "is", text);
        else
            has_formula |= tag_is(&tag, "f");
    }
    return has_formula;
}

static bool take_cell(Grid *grid, Span *xml, Tag tag, GError **error)
{
    size_t column = grid->next_column;
    size_t style = 0;
    Span type = span_of("n");
    for (Span name, value; xml_take_attribute(&tag.attributes, &name, &value);) {
        if (span_equal(name, span_of("r")))
            column = take_address(&value).column;
        else if (span_equal(name, span_of("t")))
            type = value;
        else if (span_equal(name, span_of("s")))
            span_take_index(&value, G_MAXINT32, &style);
    }
    if (grid->rows == 0 || column < grid->next_column || column >= MOST_COLUMNS)
        return fail(error, "the sheet's cells are out of order; open it and save it again");
    grid->next_column = column + 1;

    size_t start = grid->text.size;
    bool is_numeric = span_equal(type, span_of("n"));
    if (!tag.is_empty && take_value(xml, &grid->text) && is_numeric) {
        // A program that cannot compute a formula stores 0 for it, or nothing.
        if (grid->book->uncomputed && span_equal(text_from(grid, start), span_of("0")))
            grid->text.size = start;
        grid->sheet->unsaved_formulas += grid->text.size == start;
    }
    if (grid->text.size == start)
        return true;
    if (is_numeric)
        format_number(grid, start, style);
    else if (span_equal(type, span_of("b")))
        replace_text(grid, start, span_of(grid->text.bytes[start] == '0' ? "FALSE" : "TRUE"));
    else if (span_equal(type, span_of("s")) && !look_up_string(grid, start, error))
        return false;
    if (grid->text.size > start)
        keep_cell(grid, start, column, !is_numeric);
    // Shared strings can make the text far longer than the XML.
    return archive_check_growth(grid->reading, grid->text.size, SIZE_MAX, error);
}

static bool start_row(Grid *grid, const Tag *tag, GError **error)
{
    size_t number = tag_number(tag, "r", MOST_ROWS + 1);
    number = number > 0 ? number : grid->rows + 1;
    if (number <= grid->rows || number > MOST_ROWS)
        return fail(error, "the sheet's rows are out of order; open it and save it again");
    grid->rows = number;
    grid->next_column = 0;
    grid->row_is_hidden = tag_flag(tag, "hidden");
    grid->row_is_filled = false;
    return job_continues(grid->reading->job, error);
}

static void hide_columns(Grid *grid, const Tag *tag)
{
    size_t first = MAX(tag_number(tag, "min", MOST_COLUMNS), 1) - 1;
    size_t past = tag_number(tag, "max", MOST_COLUMNS);
    if (first < past)
        memset(grid->hidden_columns + first, true, past - first);
}

static gpointer address_key(Address address)
{
    return GSIZE_TO_POINTER(((size_t)address.row + 1) * (MOST_COLUMNS + 1) + address.column);
}

static void add_merge(Grid *grid, Span reference)
{
    Address first = take_address(&reference);
    if (span_take(&reference, ":")) {
        Address last = take_address(&reference);
        g_hash_table_insert(grid->merges, address_key(first), g_memdup2(&last, sizeof last));
    }
}

// A sheet that is a chart has no sheetData, and so no cells.
static bool gather(Grid *grid, Span xml, GError **error)
{
    bool in_data = false;
    for (Tag tag; xml_take_tag(&xml, &tag);) {
        bool opens = in_data && !tag.closes;
        bool sound = true;
        if (opens && tag_is(&tag, "c"))
            sound = take_cell(grid, &xml, tag, error);
        else if (opens && tag_is(&tag, "row"))
            sound = start_row(grid, &tag, error);
        else if (tag_is(&tag, "sheetData"))
            in_data = !tag.closes && !tag.is_empty;
        else if (tag_is(&tag, "col") && tag_flag(&tag, "hidden"))
            hide_columns(grid, &tag);
        else if (tag_is(&tag, "mergeCell"))
            add_merge(grid, tag_attribute(&tag, "ref"));
        if (!sound)
            return false;
    }
    return buffer_is_whole(&grid->text, error) && buffer_is_whole(&grid->cells, error) &&
           (!in_data || fail(error, "the sheet is damaged or cut short; get another copy"));
}

// What stands in one column of the row that is being written.
typedef struct {
    Span text;
    bool is_text;
    uint32_t past_row; // of the cell, which may be merged
} Place;

static void write_row(const Grid *grid, const Place *places, uint32_t row, Buffer *csv)
{
    for (size_t i = grid->first_column; i < grid->past_column; i++) {
        if (i > grid->first_column)
            buffer_put(csv, ',');
        if (places[i].past_row > row)
            (places[i].is_text ? buffer_add_cell : buffer_add)(csv, places[i].text);
    }
}

// A merged cell stands in each place that it covers, but only in rows that hold something else:
// a title is not repeated, and neither is a row that is merged with the next from end to end.
static GBytes *lay_out(const Grid *grid, GError **error)
{
    const FilledCell *cells = (const FilledCell *)(void *)grid->cells.bytes;
    size_t count = grid->cells.size / sizeof *cells;
    g_autofree Place *places = g_new0(Place, grid->past_column);
    g_auto(Buffer) csv = {0};
    buffer_reserve(&csv, grid->text.size + count + grid->rows);
    bool has_merges = g_hash_table_size(grid->merges) > 0;
    uint32_t past_merged = 0; // the first row that nothing above reaches
    for (size_t row = 0, i = 0; i < count; row++) {
        bool alone = past_merged <= row && (i + 1 == count || cells[i + 1].address.row != row);
        size_t first = i;
        for (; i < count && cells[i].address.row == row; i++) {
            const Address *merged =
                has_merges ? g_hash_table_lookup(grid->merges, address_key(cells[i].address))
                           : NULL;
            Address last = merged ? *merged : cells[i].address;
            size_t past = MIN((alone ? cells[i].address : last).column + 1U, grid->past_column);
            const char *text = grid->text.bytes;
            Place place = {{text + (i > 0 ? cells[i - 1].end : 0), text + cells[i].end},
                           cells[i].is_text,
                           last.row + 1};
            for (size_t at = cells[i].address.column; at < past && places[at].past_row <= row; at++)
                places[at] = place;
            past_merged = MAX(past_merged, place.past_row);
        }
        if (i > first)
            write_row(grid, places, (uint32_t)row, &csv);
        buffer_put(&csv, '\n');
        if (!archive_check_growth(grid->reading, csv.size, SIZE_MAX, error))
            return NULL;
    }
    return buffer_finish(&csv, error);
}

bool sheet_convert(const Reading *reading, const Workbook *book, Span xml, Sheet *sheet,
                   GError **error)
{
    g_autoptr(GHashTable) merges = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    *sheet = (Sheet){0};
    Grid grid = {reading, book, sheet, .merges = merges, .first_column = MOST_COLUMNS};
    buffer_reserve(&grid.text, span_length(xml) / 2);
    buffer_reserve(&grid.cells, span_length(xml));
    if (gather(&grid, xml, error) &&
        (grid.filled_rows == 0 ||
         reading_check_sparse_size(xml, grid.filled_rows, grid.past_column - grid.first_column,
                                   error)))
        sheet->csv = lay_out(&grid, error);
    for (size_t i = grid.first_column; i < grid.past_column; i++)
        sheet->hidden_columns += grid.hidden_columns[i];
    buffer_clear(&grid.text);
    buffer_clear(&grid.cells);
    return sheet->csv;
}
