// Turns the columns of delimited text into rows.
#include "table/guess/guess.h"
#include "table/text/layout.h"
#include "util/text.h"

// Gives `rows` the Span of each record.
static bool find_rows(Reading *reading, bool lacks_corner, GArray *rows, GError **error)
{
    g_auto(Record) record = {0};
    size_t comments = 0;
    for (Span rest = reading->body; rest.start < rest.end;) {
        (rest.start == reading->names ? record_take_cells : record_take)(&record, &reading->dialect,
                                                                         &rest);
        comments += record.comment;
        if (record_used(&record) == 0)
            continue;
        size_t columns = reading->dialect.columns - (lacks_corner && rows->len == 0);
        if (record.count < columns || record_used(&record) > columns)
            return layout_refuse_ragged(reading, &record, error);
        if (rows->len == TABLE_MOST_COLUMNS)
            return fail(error, "--transpose would make more than %s columns, which is the limit",
                        text_count(TABLE_MOST_COLUMNS).text);
        g_array_append_val(rows, ((Span){record.start, rest.start}));
    }
    reading_report_comments(reading, comments);
    return true;
}

static void move_cell(const Dialect *dialect, Span *row, GString *scratch, Buffer *out)
{
    if (dialect->separator == RUNS_OF_BLANKS)
        *row = span_trim(*row);
    Cell cell;
    const char *stop = cell_scan(dialect, *row, &cell);
    row->start = stop + (stop < row->end);
    if (cell.quote || span_find(cell.text, "\"") || may_open_comment(cell.text)) {
        cell_append(cell, g_string_truncate(scratch, 0));
        buffer_add_quoted(out, (Span){scratch->str, scratch->str + scratch->len});
    } else {
        buffer_add(out, cell.text);
    }
}

static GBytes *write_columns(const Reading *reading, bool lacks_corner, GArray *rows,
                             GError **error)
{
    g_auto(Buffer) out = {0};
    g_autoptr(GString) scratch = g_string_new(NULL);
    Span line_end = span_of(span_find(g_array_index(rows, Span, 0), "\r\n") ? "\r\n" : "\n");
    buffer_reserve(&out, span_length(reading->text) + 2 * reading->dialect.columns);
    if (span_starts_with(span_of_bytes(reading->bytes), BYTE_ORDER_MARK))
        buffer_add(&out, span_of(BYTE_ORDER_MARK));
    for (size_t column = 0; column < reading->dialect.columns; column++) {
        for (guint i = 0; i < rows->len; i++) {
            if (i > 0)
                buffer_put(&out, reading->dialect.separator);
            if (lacks_corner && column == 0 && i == 0)
                buffer_add(&out, span_of("\"\""));
            else
                move_cell(&reading->dialect, &g_array_index(rows, Span, i), scratch, &out);
        }
        buffer_add(&out, line_end);
        if (!job_continues(reading->job, error))
            return NULL;
    }
    return buffer_finish(&out, error);
}

bool transpose_text(Reading *reading, GError **error)
{
    g_autoptr(Sample) sample = sample_take(reading->body, reading->dialect);
    if (sample->count == 0)
        return true; // which is refused as it is
    Header header = header_find(sample, HEADER_GUESS);
    if (!headings_read(reading, sample, &header, error))
        return false;
    reading->body.start = reading->names ? reading->names : reading->body.start;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Span));
    if (!find_rows(reading, header.is_short, rows, error) ||
        !reading_check_size(rows->len, 1, error) ||
        !reading_replace(reading, write_columns(reading, header.is_short, rows, error)))
        return false;
    span_take(&reading->text, BYTE_ORDER_MARK);
    reading->body = reading->text;
    reading->dialect.converted = true;
    return true;
}
