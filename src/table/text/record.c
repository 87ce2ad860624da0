#include "table/text/record.h"

#include "table/table.h"

#include <math.h>

Span dialect_strip(const Dialect *dialect, Span text)
{
    for (Span rest = text; dialect->endings;) {
        Span shortest = rest;
        for (char **ending = dialect->endings; *ending; ending++) {
            Span before = rest;
            if (span_take_last(&before, *ending) && before.end < shortest.end)
                shortest = before;
        }
        if (shortest.end == rest.end || shortest.end == text.start)
            break;
        rest = span_trim(shortest);
        if (cell_read(rest, dialect->decimal).kind != CELL_WORD)
            return rest;
    }
    return text;
}

CellValue dialect_read(const Dialect *dialect, Span text)
{
    text = dialect_strip(dialect, text);
    CellValue value = cell_read(text, dialect->decimal);
    for (char **spelling = dialect->missing; spelling && *spelling; spelling++)
        if (span_is_one_of(text, WORDS(*spelling)) ||
            cell_read(span_of(*spelling), DECIMAL_POINT).number == value.number)
            return (CellValue){.kind = CELL_MISSING, .number = NAN};
    return value;
}

static bool ends_cell(const Dialect *dialect, char character)
{
    return character == dialect->separator || is_line_end(character) ||
           (character == '\t' && dialect->separator == RUNS_OF_BLANKS);
}

static const char *skip_padding(const Dialect *dialect, const char *at, const char *end)
{
    while (at < end && is_blank(*at) && !ends_cell(dialect, *at))
        at++;
    return at;
}

// NULL unless the quote that opens `text` closes at the end of a cell.
static const char *scan_quoted(const Dialect *dialect, Span text, Cell *cell)
{
    char quote = *text.start;
    for (const char *at = text.start + 1; (at = memchr(at, quote, (size_t)(text.end - at))); at++) {
        const char *stop = skip_padding(dialect, at + 1, text.end);
        if (stop == text.end || ends_cell(dialect, *stop)) {
            *cell = (Cell){span_trim((Span){text.start + 1, at}), quote};
            return stop;
        }
        if (at[-1] == '\\' && at[1] != quote)
            continue;
        if (at[1] != quote)
            break;
        at += at[-1] != '\\';
    }
    return NULL;
}

const char *cell_scan(const Dialect *dialect, Span text, Cell *cell)
{
    text.start = skip_padding(dialect, text.start, text.end);
    const char *stop = text.start;
    if (stop < text.end && (*stop == '"' || (*stop == '\'' && dialect->single_quotes))) {
        const char *after_quotes = scan_quoted(dialect, text, cell);
        if (after_quotes)
            return after_quotes;
    }
    while (stop < text.end && !ends_cell(dialect, *stop))
        stop++;
    *cell = (Cell){.text = span_trim((Span){text.start, stop})};
    return stop;
}

void cell_append(Cell cell, GString *out)
{
    Span rest = cell.text;
    const char *quote;
    while (cell.quote && (quote = memchr(rest.start, cell.quote, span_length(rest)))) {
        bool after_backslash = quote > rest.start && quote[-1] == '\\';
        g_string_append_len(out, rest.start, quote - rest.start - after_backslash);
        g_string_append_c(out, cell.quote);
        rest.start = MIN(quote + (after_backslash ? 1 : 2), rest.end);
    }
    g_string_append_len(out, rest.start, (gssize)span_length(rest));
}

char *cell_copy(Cell cell)
{
    g_autoptr(GString) text = g_string_new(NULL);
    cell_append(cell, text);
    return span_copy((Span){text->str, text->str + text->len});
}

const char *next_line(const char *at, const char *end)
{
    while (at < end && !is_line_end(*at))
        at++;
    while (at < end && is_line_end(*at))
        at++;
    return at;
}

const char *last_line(const Dialect *dialect, Span text)
{
    const char *at = text.end;
    while (at > text.start && (g_ascii_isspace(at[-1]) || at[-1] == dialect->separator))
        at--;
    while (at > text.start && !is_line_end(at[-1]))
        at--;
    return at;
}

void record_add(Record *record, Cell cell)
{
    if (record->count == record->capacity) {
        record->capacity = MAX(16, 2 * record->capacity);
        record->cells = g_renew(Cell, record->cells, record->capacity);
    }
    record->cells[record->count++] = cell;
}

// Returns where the record's last cell ends.
static const char *split(Record *record, const Dialect *dialect, Span text)
{
    record->start = text.start;
    record->count = 0;
    record->comment = false;
    for (const char *at = text.start;; at++) {
        Cell cell;
        at = cell_scan(dialect, (Span){at, text.end}, &cell);
        bool empty = span_length(cell.text) == 0;
        bool in_run = dialect->separator == RUNS_OF_BLANKS && empty && !cell.quote;
        if (!in_run && record->count <= (size_t)TABLE_MOST_COLUMNS + !empty)
            record_add(record, cell);
        if (at == text.end || is_line_end(*at))
            return at;
    }
}

// Whether the first and the last line, read alone, have their numbers in the same places.
static bool are_rows(const Dialect *dialect, Span top, Span bottom)
{
    g_auto(Record) first = {0};
    g_auto(Record) last = {0};
    split(&first, dialect, top);
    split(&last, dialect, bottom);
    size_t numbers = 0;
    for (size_t i = 0; first.count == last.count && i < first.count; i++) {
        CellKind above = dialect_read(dialect, first.cells[i].text).kind;
        CellKind below = dialect_read(dialect, last.cells[i].text).kind;
        bool has_quote =
            span_find(first.cells[i].text, "\"") || span_find(last.cells[i].text, "\"");
        if (!has_quote && (above == CELL_WORD || below == CELL_WORD) &&
            (cell_is_numeric(above) || cell_is_numeric(below)))
            return false;
        numbers += cell_is_numeric(above) && cell_is_numeric(below);
    }
    return numbers > 0;
}

void record_take_cells(Record *record, const Dialect *dialect, Span *text)
{
    Span whole = {text->start, split(record, dialect, *text)};
    if (!dialect->converted && span_has_line_end(whole)) {
        Span first = {whole.start, whole.start};
        Span last = {whole.end, whole.end};
        while (!is_line_end(*first.end))
            first.end++;
        while (!is_line_end(last.start[-1]))
            last.start--;
        if (are_rows(dialect, first, last))
            whole.end = split(record, dialect, first);
    }
    text->start = next_line(whole.end, text->end);
}

// A row can begin with # too, as #N/A and the order #1042 do. Then it has the table's shape: the
// right number of cells, and no word where a number belongs.
static bool is_comment(const Record *record, const Dialect *dialect)
{
    if (cell_is_missing(record->cells[0].text))
        return false;
    if (record->count < dialect->columns || record_used(record) > dialect->columns)
        return true;
    bool has_number = false;
    for (size_t i = 0; i < dialect->columns; i++) {
        Span text = record->cells[i].text;
        CellKind kind = dialect_read(dialect, text).kind;
        if (dialect_expects_number(dialect, i) && kind == CELL_WORD)
            return true;
        has_number |= kind != CELL_WORD && span_length(text) > 0;
    }
    return !has_number;
}

void record_take(Record *record, const Dialect *dialect, Span *text)
{
    record_take_cells(record, dialect, text);
    if (record->count > 0 && !record->cells[0].quote && may_open_comment(record->cells[0].text) &&
        is_comment(record, dialect)) {
        record->count = 0;
        record->comment = true;
        text->start = next_line(record->start, text->end);
    }
}

size_t record_used(const Record *record)
{
    size_t used = record->count;
    while (used > 0 && span_length(record->cells[used - 1].text) == 0)
        used--;
    return used;
}

bool record_fit(Record *record, const Dialect *dialect)
{
    size_t used = record_used(record);
    if (used <= dialect->columns || dialect->separator != '\t')
        return used <= dialect->columns && record->count >= dialect->columns;

    // Columns lined up by hand have a second tab after a short cell.
    size_t filled = 0;
    for (size_t i = 0; i < used; i++)
        filled += span_length(record->cells[i].text) > 0;
    if (filled != dialect->columns)
        return false;
    record->count = 0;
    for (size_t i = 0; i < used; i++)
        if (span_length(record->cells[i].text) > 0)
            record->cells[record->count++] = record->cells[i];
    return true;
}

void record_clear(Record *record)
{
    g_free(record->cells);
}
