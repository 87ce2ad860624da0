#include "table/read/reading.h"

#include "util/text.h"

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { MOST_ABSENT_CELLS = 250000 };
#else
enum { MOST_ABSENT_CELLS = 250000000 };
#endif

size_t reading_line(const Reading *reading, const char *at)
{
    if (!reading->dialect.converted || !reading->body.start)
        return span_line_number(reading->text, at);
    size_t line = 1;
    bool quoted = false;
    for (const char *byte = reading->text.start; byte < at; byte++) {
        quoted ^= *byte == '"';
        line += *byte == '\n' && !quoted;
    }
    return line;
}

void reading_report_comments(Reading *reading, size_t count)
{
    if (count > 0)
        reading_notice(reading, "skipped %s among the rows",
                       text_counted(count, "comment line").text);
}

bool reading_replace(Reading *reading, GBytes *bytes)
{
    if (!bytes)
        return false;
    g_bytes_unref(reading->bytes);
    reading->bytes = bytes;
    reading->text = span_of_bytes(bytes);
    return true;
}

bool reading_check_size(size_t rows, size_t columns, GError **error)
{
    if (rows == 0 || columns == 0)
        return fail(error, "there are no rows of data");
    if (columns > TABLE_MOST_COLUMNS)
        return fail(error, "there are more than %s columns, which is the limit",
                    text_count(TABLE_MOST_COLUMNS).text);
    return rows <= TABLE_MOST_ROWS || fail(error, "there are more than %s rows, which is the limit",
                                           text_count(TABLE_MOST_ROWS).text);
}

bool reading_check_sparse_size(Span text, size_t rows, size_t columns, GError **error)
{
    // Each cell that is written out takes a byte or more.
    return reading_check_size(rows, columns, error) &&
           (rows * columns <= MOST_ABSENT_CELLS + span_length(text) ||
            fail(error,
                 "this sparse table has %s rows and %s columns, and the limit on cells that a "
                 "file leaves out is %s; keep fewer rows or columns",
                 text_count(rows).text, text_count(columns).text,
                 text_count(MOST_ABSENT_CELLS).text));
}

void reading_mark_missing(Reading *reading)
{
    Table *table = reading->table;
    for (char **spelling = reading->dialect.missing; spelling && *spelling; spelling++) {
        double code = cell_read(span_of(*spelling), DECIMAL_POINT).number;
        for (size_t i = 0; !isnan(code) && i < matrix_size(table->values); i++) {
            if (table->values.values[i] == code) {
                table->values.values[i] = NAN;
                table->complete = false;
            }
        }
    }
}

void reading_clear(Reading *reading)
{
    g_clear_pointer(&reading->bytes, g_bytes_unref);
    g_clear_pointer(&reading->class_from, g_regex_unref);
    survey_clear(&reading->survey);
}
