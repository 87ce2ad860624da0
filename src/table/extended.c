#include "table/extended.h"

#include "table/read/reading.h"
#include "util/text.h"

enum { FLUSH_BYTES = 1 << 18, BLOCK_CELLS = 1 << 14, DECIMALS = 6, MILLION = 1000000 };

// Between these, six decimals say enough and fit in 64 bits.
static const double least_fixed = 0.01;
static const double most_fixed = 1e12;

typedef struct {
    const ExtraColumns *extra;
    FILE *stream;
    const Job *job;
    const char *encoding; // then all is converted at once, at the end
    char separator;
    char point;
    double *values;
    Buffer out;
} Writer;

static void flush(Writer *writer)
{
    if (writer->out.size > 0)
        (void)fwrite(writer->out.bytes, 1, writer->out.size, writer->stream);
    writer->out.size = 0;
}

// Writes backwards from `end`, and returns the start.
static char *put_fixed(char *end, double value, char point)
{
    uint64_t rest = (uint64_t)(fabs(value) * MILLION + 0.5);
    int decimals = DECIMALS;
    for (; decimals > 0 && rest % 10 == 0; decimals--)
        rest /= 10;
    for (int place = -decimals; place <= 0 || rest > 0; place++, rest /= 10) {
        if (place == 0 && decimals > 0)
            *--end = point;
        *--end = (char)('0' + rest % 10);
    }
    if (value < 0)
        *--end = '-';
    return end;
}

static bool is_small_whole(double value)
{
    return fabs(value) < G_MAXINT32 && value == (int32_t)value;
}

static void add_number(Writer *writer, double value)
{
    ShortText text;
    Span number = {text.text + sizeof text.text, text.text + sizeof text.text};
    if (value == 0 || (fabs(value) >= least_fixed && fabs(value) < most_fixed)) {
        number.start = put_fixed(text.text + sizeof text.text, value, writer->point);
    } else {
        g_ascii_formatd(text.text, sizeof text.text, fabs(value) < 1 ? "%.6g" : "%.17g", value);
        number = span_of(g_strdelimit(text.text, ".", writer->point));
    }
    if (writer->point == writer->separator && !is_small_whole(value))
        buffer_add_quoted(&writer->out, number);
    else
        buffer_add(&writer->out, number);
}

// `row` is SIZE_MAX beside a line that is no row.
static void add_values(Writer *writer, size_t row)
{
    for (size_t i = 0; i < writer->extra->count; i++)
        writer->values[i] = NAN;
    if (row != SIZE_MAX && writer->extra->count > 0)
        writer->extra->fill(row, writer->values, writer->extra->data);
    for (size_t i = 0; i < writer->extra->count; i++) {
        buffer_put(&writer->out, writer->separator);
        if (!isnan(writer->values[i]))
            add_number(writer, writer->values[i]);
        else if (writer->separator == RUNS_OF_BLANKS)
            buffer_add(&writer->out, span_of("NA"));
    }
}

static void add_names(Writer *writer, bool quoted)
{
    for (size_t i = 0; i < writer->extra->count; i++) {
        const char *name = writer->extra->names[i];
        buffer_put(&writer->out, writer->separator);
        bool needs_quotes = quoted || strchr(name, writer->separator);
        (needs_quotes ? buffer_add_quoted : buffer_add_cell)(&writer->out, span_of(name));
    }
}

// Past the cell's closing quote and its spaces, but before any separators that end the row.
static const char *cell_end(const Writer *writer, Cell cell, const char *limit)
{
    const char *end = cell.text.end;
    if (cell.quote)
        end = (const char *)memchr(end, cell.quote, (size_t)(limit - end)) + 1;
    while (end < limit && is_blank(*end) && *end != writer->separator &&
           writer->separator != RUNS_OF_BLANKS)
        end++;
    return end;
}

// A word that was only text in a workbook must not become a formula in CSV. Adds the line up to
// the last such word, with an apostrophe before each.
static void guard_formulas(Writer *writer, const Dialect *dialect, const Record *record, Span *line)
{
    for (size_t i = 0; dialect->converted && i < record->count; i++) {
        Span text = record->cells[i].text;
        if (dialect_read(dialect, text).kind != CELL_WORD || !strchr("=+-@", *text.start))
            continue;
        buffer_add(&writer->out, (Span){line->start, text.start});
        buffer_put(&writer->out, '\'');
        line->start = text.start;
    }
}

// Adds the record at the start of `text`. Lines around the rows gain empty cells if they have the
// table's width. A ragged row, which --rows has left out, has no place for more.
static void add_record(Writer *writer, const Original *original, Record *record, Span *text,
                       size_t *row)
{
    bool is_names = text->start == original->names;
    bool in_body = text->start >= original->body.start && text->start < original->body.end;
    Span rest = {text->start, in_body ? original->body.end : text->end};
    (is_names ? record_take_cells : record_take)(record, &original->dialect, &rest);
    Span line = {text->start, rest.start};
    text->start = rest.start;
    guard_formulas(writer, &original->dialect, record, &line);
    bool is_row = in_body && record_used(record) > 0;
    bool fits = record->count > 0 && record_fit(record, &original->dialect);
    *row += is_row;
    if (is_names ||
        (fits && (is_row || (record_used(record) > 0 && writer->separator != RUNS_OF_BLANKS)))) {
        Cell last = record->cells[MIN(record->count, original->dialect.columns) - 1];
        const char *end = cell_end(writer, last, line.end);
        buffer_add(&writer->out, (Span){line.start, end});
        line.start = end;
        if (is_names)
            add_names(writer, last.quote && !original->dialect.converted);
        else
            add_values(writer, is_row ? *row - 1 : SIZE_MAX);
    }
    Span below = line;
    if (original->dialect.converted) { // its empty lines only keep the lines' numbers
        span_take_line(&below);
        line.end = below.start;
    }
    buffer_add(&writer->out, line);
}

static bool is_ascii(Span text)
{
    while (text.start < text.end && !(*text.start & 0x80))
        text.start++;
    return text.start == text.end;
}

static void write_text(Writer *writer, const Original *original)
{
    Span text = span_of_bytes(original->text);
    writer->encoding = original->encoding;
    writer->point = original->dialect.decimal == DECIMAL_COMMA ? ',' : '.';
    // One column has no separator of its own.
    if (original->dialect.columns > 1 || writer->point == ',' || span_find(text, ",") ||
        span_find(text, "\t"))
        writer->separator = original->dialect.separator;
    const char *start = text.start;
    span_take(&text, BYTE_ORDER_MARK);
    buffer_add(&writer->out, (Span){start, text.start});
    // Without this mark, Excel would show the letters beyond ASCII wrongly.
    if (original->dialect.converted && !writer->encoding && !is_ascii(text))
        buffer_add(&writer->out, span_of(BYTE_ORDER_MARK));
    while (original->dialect.converted && span_take(&text, "\n"))
        continue;
    g_auto(Record) record = {0};
    for (size_t row = 0; text.start < text.end && !job_cancelled(writer->job);) {
        // A title's quote must not reach into the header or the rows.
        const char *next = original->names && original->names > text.start ? original->names
                                                                           : original->body.start;
        Span part = {text.start, next > text.start ? next : text.end};
        add_record(writer, original, &record, &part, &row);
        text.start = part.start;
        if (!writer->encoding && writer->out.size > FLUSH_BYTES)
            flush(writer);
    }
}

static void add_exact(Writer *writer, double value)
{
    if (is_small_whole(value))
        add_number(writer, value);
    else if (!isnan(value))
        buffer_add(&writer->out, span_of(text_exact(value).text));
}

static void add_numbers_row(Writer *writer, const Table *table, size_t row)
{
    const double *others = table->original->others;
    size_t other = row * (table->column_count - table->values.columns);
    for (size_t i = 0; i < table->column_count; i++) {
        if (i > 0)
            buffer_put(&writer->out, ',');
        if (table->columns[i].role == COLUMN_FEATURE)
            add_exact(writer, matrix_row(table->values, row)[table->columns[i].feature]);
        else if (others)
            add_exact(writer, others[other++]);
        else if (table->classes[row] != NO_CLASS)
            buffer_add_cell(&writer->out, span_of(table->class_names[table->classes[row]]));
    }
    add_values(writer, row);
    buffer_put(&writer->out, '\n');
}

static void write_numbers(Writer *writer, const Table *table)
{
    for (size_t i = 0; i < table->column_count; i++) {
        if (i > 0)
            buffer_put(&writer->out, ',');
        buffer_add_cell(&writer->out, span_of(table->columns[i].name));
    }
    add_names(writer, false);
    buffer_put(&writer->out, '\n');
    flush(writer);
    // Finding each number's fewest digits is slow, so threads do that for a block of rows each.
    size_t rows = table->values.rows;
    size_t block = BLOCK_CELLS / (table->column_count + 1) + 1;
#pragma omp parallel for ordered schedule(dynamic) if (rows > block)
    for (size_t first = 0; first < rows; first += block) {
        g_autofree double *values = g_new(double, writer->extra->count);
        Writer own = {writer->extra, writer->stream, .separator = ',', .point = '.',
                      .values = values};
        for (size_t row = first; row < MIN(first + block, rows) && !job_cancelled(writer->job);
             row++)
            add_numbers_row(&own, table, row);
#pragma omp ordered
        {
            flush(&own);
            if (!writer->out.fault)
                writer->out.fault = g_steal_pointer(&own.out.fault);
        }
        buffer_clear(&own.out);
    }
}

static bool finish(Writer *writer, GError **error)
{
    g_autoptr(GBytes) rest = buffer_finish(&writer->out, error);
    if (!rest || !job_continues(writer->job, error))
        return false;
    size_t size;
    const char *bytes = g_bytes_get_data(rest, &size);
    g_autofree char *encoded = writer->encoding ? g_convert(bytes, (gssize)size, writer->encoding,
                                                            "UTF-8", NULL, &size, NULL)
                                                : NULL;
    if (writer->encoding && !encoded)
        return fail(error, "the new columns' names cannot be written in %s", writer->encoding);
    (void)fwrite(encoded ? encoded : bytes, 1, size, writer->stream);
    return true;
}

bool table_write_extended(const Table *table, const ExtraColumns *extra, FILE *stream,
                          const Job *job, GError **error)
{
    g_assert(!table->original->is_lost);
    g_autofree double *values = g_new(double, extra->count);
    Writer writer = {extra, stream, job, .separator = ',', .point = '.', .values = values};
    if (table->original->text)
        write_text(&writer, table->original);
    else
        write_numbers(&writer, table);
    bool done = finish(&writer, error);
    buffer_clear(&writer.out);
    return done;
}
