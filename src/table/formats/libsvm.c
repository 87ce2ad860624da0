// A label, then index:value for each feature that is not zero.
#include "table/formats/formats.h"
#include "util/memory.h"
#include "util/text.h"

#include <math.h>

enum { LINES_TO_RECOGNISE = 20 };

typedef struct {
    size_t rows;
    size_t first_index; // 1, or 0 in a file that uses it
    size_t last_index;
} Extent;

// The next line that holds anything, without its comment.
static Span take_row(Span *text)
{
    while (text->start < text->end) {
        Span line = span_take_line(text);
        const char *comment = memchr(line.start, '#', span_length(line));
        if (span_length(line) > 0 && comment != line.start)
            return span_trim((Span){line.start, comment ? comment : line.end});
    }
    return *text;
}

static Span take_pair(Span *line)
{
    Span pair = span_take_word(line);
    return span_starts_with(pair, "qid:") ? span_take_word(line) : pair;
}

// Leaves the value in `pair`. An index past the limit on columns stays just past it.
static bool take_index(Span *pair, size_t *index)
{
    return span_take_index(pair, TABLE_MOST_COLUMNS, index) && span_take(pair, ":");
}

// A column of times, such as 10:30, also has colons, but then its rows end in plain numbers.
bool libsvm_recognise(const Reading *reading)
{
    Span text = reading->text;
    for (int i = 0; !reading->options->separator && i < LINES_TO_RECOGNISE; i++) {
        Span line = take_row(&text);
        Span label = span_take_word(&line);
        double number;
        if (!number_parse(label.start, label.end, '.', &number))
            return false;
        Span first = take_pair(&line);
        Span second = take_pair(&line);
        size_t index;
        if (span_length(first) > 0)
            return take_index(&first, &index) && !memchr(first.start, ':', span_length(first)) &&
                   (span_length(second) == 0 || memchr(second.start, ':', span_length(second)));
    }
    return false;
}

static bool refuse(const Reading *reading, Span item, size_t place, const char *fault,
                   GError **error)
{
    return fail(error, "line %zu, column %zu: %s %s", reading_line(reading, item.start), place,
                span_excerpt(item).text, fault);
}

static bool measure(const Reading *reading, Extent *extent, GError **error)
{
    *extent = (Extent){.first_index = 1};
    Span text = reading->text;
    for (Span line; span_length(line = take_row(&text)) > 0; extent->rows++) {
        span_take_word(&line);
        size_t place = 2;
        for (Span pair; span_length(pair = take_pair(&line)) > 0; place++) {
            size_t index;
            if (!take_index(&(Span){pair.start, pair.end}, &index))
                return refuse(reading, pair, place, "is not LIBSVM's index:value", error);
            if (index >= TABLE_MOST_COLUMNS) {
                g_autofree char *fault =
                    g_strdup_printf("has an index past the limit of %s columns",
                                    text_count(TABLE_MOST_COLUMNS).text);
                return refuse(reading, pair, place, fault, error);
            }
            extent->first_index = MIN(extent->first_index, index);
            extent->last_index = MAX(extent->last_index, index);
        }
        if (!job_continues(reading->job, error))
            return false;
    }
    return true;
}

static bool store(const Reading *reading, Span text, double *value)
{
    CellValue cell = cell_read(text, DECIMAL_POINT);
    *value = cell.number;
    reading->table->complete &= cell.kind != CELL_MISSING;
    return cell.kind == CELL_MISSING ||
           (cell.kind == CELL_NUMBER && !cell.unit && !memchr(text.start, ',', span_length(text)));
}

// `seen_in` holds, for each column, the last row that gave it a value.
static bool read_row(const Reading *reading, Span line, size_t first_index, double *row,
                     const double **seen_in, GError **error)
{
    Span label = span_take_word(&line);
    if (!store(reading, label, &row[0]))
        return refuse(reading, label, 1, "is not one finite number, as a label must be", error);
    size_t place = 2;
    for (Span pair; span_length(pair = take_pair(&line)) > 0; place++) {
        Span value = pair;
        size_t index;
        take_index(&value, &index);
        size_t column = 1 + index - first_index;
        if (seen_in[column] == row)
            return refuse(reading, pair, place, "repeats an index", error);
        seen_in[column] = row;
        if (!store(reading, value, &row[column]))
            return refuse(reading, pair, place, "does not hold a finite number", error);
    }
    return true;
}

static bool read_rows(Reading *reading, Extent extent, GError **error)
{
    Matrix values = reading->table->values;
    g_autofree const double **seen_in = g_new0(const double *, values.columns);
    Span text = reading->text;
    reading->table->complete = true;
    for (size_t i = 0; i < values.rows; i++) {
        double *row = matrix_row(values, i);
        memset(row, 0, values.columns * sizeof *row);
        job_report(reading->job, i, values.rows);
        if (!job_continues(reading->job, error) ||
            !read_row(reading, take_row(&text), extent.first_index, row, seen_in, error))
            return false;
    }
    return true;
}

bool libsvm_read(Reading *reading, GError **error)
{
    Extent extent;
    if (!measure(reading, &extent, error))
        return false;
    size_t columns = 2 + extent.last_index - extent.first_index;
    if (!reading_check_sparse_size(reading, extent.rows, columns, error))
        return false;
    Table *table = reading->table;
    table->values = (Matrix){memory_new(double, extent.rows *columns, error), extent.rows, columns};
    if (!table->values.values || !read_rows(reading, extent, error))
        return false;

    survey_start(&reading->survey, columns);
    reading->survey.has_header = true;
    reading->survey.columns[0] = (Profile){.name = g_strdup("label"), .declared = DECLARED_LABEL};
    table->format = g_strdup("LIBSVM");
    return numeric_columns_finish(reading, error);
}
