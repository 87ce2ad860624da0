// Turns the columns of delimited text into rows.
#include "table/guess/guess.h"
#include "table/read/texts.h"
#include "util/text.h"

static const char byte_order_mark[] = "\xEF\xBB\xBF";

// Leaves the body starting at the header, if there is one. Returns whether that lacks a corner.
static bool skip_titles(TextLayout *layout, Reading *reading, const Sample *sample)
{
    Header header = header_find(sample, HEADER_GUESS);
    layout->dialect = sample->dialect;
    layout->columns = sample->dialect.columns;
    layout->body.start = sample->rows[header.titles].record.start;
    if (header.found && !header.is_short)
        layout->columns = MAX(layout->columns, record_used(&sample->rows[header.titles].record));
    g_auto(Survey) survey = {0};
    survey_init(&survey, layout->columns);
    if (!header.found && header.titles == 0 && headings_read_comment(&survey, sample))
        layout->body.start = layout->names = sample->last_comment;
    else if (header.titles > 0 || sample->last_comment)
        reading_report_titles(reading, layout->body.start);
    return header.is_short;
}

// Gives `rows` the Span of each record.
static bool find_rows(const TextLayout *layout, Reading *reading, bool lacks_corner, GArray *rows,
                      GError **error)
{
    g_auto(Record) record = {0};
    size_t comments = 0;
    for (Span rest = layout->body; rest.start < rest.end;) {
        (rest.start == layout->names ? record_take_cells : record_take)(&record, &layout->dialect,
                                                                        &rest);
        comments += record.comment;
        if (record_used(&record) == 0)
            continue;
        size_t columns = layout->columns - (lacks_corner && rows->len == 0);
        if (record.count < columns || record_used(&record) > columns)
            return layout_refuse_ragged(layout, reading, &record, error);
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
    if (cell.quote || span_starts_with(cell.text, "\"") || span_starts_with(cell.text, "#") ||
        span_starts_with(cell.text, "%")) {
        cell_append(cell, g_string_truncate(scratch, 0));
        buffer_add_quoted(out, (Span){scratch->str, scratch->str + scratch->len});
    } else {
        buffer_add(out, cell.text);
    }
}

static GBytes *write_columns(const TextLayout *layout, const Reading *reading, bool lacks_corner,
                             GArray *rows, GError **error)
{
    g_auto(Buffer) out = {0};
    g_autoptr(GString) scratch = g_string_new(NULL);
    Span line_end = span_of(span_find(g_array_index(rows, Span, 0), "\r\n") ? "\r\n" : "\n");
    buffer_reserve(&out, span_length(reading->text) + 2 * layout->columns);
    if (span_starts_with(span_of_bytes(reading->bytes), byte_order_mark))
        buffer_add(&out, span_of(byte_order_mark));
    for (size_t column = 0; column < layout->columns; column++) {
        for (guint i = 0; i < rows->len; i++) {
            if (i > 0)
                buffer_put(&out, layout->dialect.separator);
            if (lacks_corner && column == 0 && i == 0)
                buffer_add(&out, span_of("\"\""));
            else
                move_cell(&layout->dialect, &g_array_index(rows, Span, i), scratch, &out);
        }
        buffer_add(&out, line_end);
        if (!job_continues(reading->job, error))
            return NULL;
    }
    return buffer_finish(&out, error);
}

bool transpose_text(TextLayout *layout, Reading *reading, GError **error)
{
    g_autoptr(Sample) sample = sample_take(layout->body, layout->dialect);
    if (sample->count == 0)
        return true; // which is refused as it is
    bool lacks_corner = skip_titles(layout, reading, sample);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Span));
    if (!find_rows(layout, reading, lacks_corner, rows, error) ||
        !reading_check_size(rows->len, 1, error) ||
        !reading_replace(reading, write_columns(layout, reading, lacks_corner, rows, error)))
        return false;
    span_take(&reading->text, byte_order_mark);
    *layout = (TextLayout){.dialect = layout->dialect, .body = reading->text};
    layout->dialect.converted = true;
    return true;
}
