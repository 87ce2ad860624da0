// A label, then index:value for each feature that is not zero.
#include "table/formats/formats.h"
#include "util/memory.h"
#include "util/text.h"

enum { LINES_TO_RECOGNISE = 20 };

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

// Counts the rows, and widens the range of indices, which starts at 1 unless the file uses 0.
static size_t measure(const Reading *reading, size_t *first, size_t *last)
{
    size_t rows = 0;
    Span text = reading->text;
    for (Span line; !job_cancelled(reading->job) && span_length(line = take_row(&text)) > 0;
         rows++) {
        span_take_word(&line);
        size_t index;
        for (Span pair = take_pair(&line); take_index(&pair, &index) && index < TABLE_MOST_COLUMNS;
             pair = take_pair(&line)) {
            *first = MIN(*first, index);
            *last = MAX(*last, index);
        }
    }
    return rows;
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
        if (!take_index(&value, &index))
            return refuse(reading, pair, place, "is not LIBSVM's index:value", error);
        if (index == TABLE_MOST_COLUMNS)
            return refuse(reading, pair, place,
                          text_short("has an index past the limit of %s columns",
                                     text_count(TABLE_MOST_COLUMNS).text)
                              .text,
                          error);
        size_t column = 1 + index - first_index;
        if (seen_in[column] == row)
            return refuse(reading, pair, place, "repeats an index", error);
        seen_in[column] = row;
        if (!store(reading, value, &row[column]))
            return refuse(reading, pair, place, "does not hold a finite number", error);
    }
    return true;
}

bool libsvm_read(Reading *reading, GError **error)
{
    size_t first = 1, last = 0;
    size_t rows = measure(reading, &first, &last);
    size_t columns = 2 + last - first;
    Table *table = reading->table;
    if (!job_continues(reading->job, error) ||
        !reading_check_sparse_size(reading->text, rows, columns, error) ||
        !(table->values = matrix_alloc(rows, columns, error)).values)
        return false;
    g_autofree const double **seen_in = g_new0(const double *, columns);
    Span text = reading->text;
    table->complete = true;
    for (size_t i = 0; i < rows; i++) {
        double *row = memset(matrix_row(table->values, i), 0, columns * sizeof *row);
        job_report(reading->job, i, rows);
        if (!job_continues(reading->job, error) ||
            !read_row(reading, take_row(&text), first, row, seen_in, error))
            return false;
    }
    survey_start(&reading->survey, columns);
    reading->survey.has_header = true;
    reading->survey.columns[0] = (Profile){.name = g_strdup("label"), .declared = DECLARED_LABEL};
    table->format = g_strdup("LIBSVM");
    return numeric_columns_finish(reading, error);
}
