// A row is a total if its numbers are the sums or the means of the others. A row of data can agree
// by chance, about once in ten for each digit, so what is done depends on how many digits agree.
#include "table/guess/guess.h"

#include <math.h>

enum {
    MOST_FOOTER_LINES = 12,
    SHORT_TABLE = 256 << 10, // bytes; a longer one is added up only if a total is likely
    FEWEST_TERMS = 3,        // since the last corner of a parallelogram is the sum of two others
    DOUBTFUL_DIGITS = 3,
    SURE_DIGITS = 4, // and twice as many for a row without a name
    LONE_DIGITS = 5, // in one column, or in rows amid the table
};

// Of the numbers in one column.
typedef struct {
    double count, terms; // the terms are not 0
    double sum, squares; // the squares are of distances from the mean
    double least, most;
    double step; // the largest power of ten of which each is a multiple
} Statistics;

typedef struct {
    const char *start;
    double *numbers; // for each column; NaN where it has none
    bool is_empty, is_note, is_named;
    bool has_values; // other than 0
    bool is_called;  // Total, or the like
    bool is_misfit;  // with a word where a number belongs
} Line;

// How a line compares with some rows.
typedef struct {
    size_t numbers, sums, means, others; // the others are extremes, counts or deviations
    double sum_digits, mean_digits, longest_sum;
    bool lopsided; // some mean is not halfway between the extremes, as in a symmetric figure
    bool finer;    // a mean has more decimals than any of the rows
} Agreement;

// The largest of step, step / 10... of which the number is a multiple, to nine digits.
static double step_of(double number, double step)
{
    while (fabs(number / step - rint(number / step)) > 1e-9 * fabs(number / step))
        step /= 10;
    return step;
}

static void add_line(Statistics *columns, const Line *line, size_t count)
{
    for (Statistics *column = columns; column < columns + count; column++) {
        double number = line->numbers[column - columns];
        if (isnan(number))
            continue;
        if (column->count == 0)
            *column = (Statistics){.least = number, .most = number, .step = 1e6};
        double offset = number - column->sum / fmax(column->count, 1);
        column->squares += offset * offset * column->count / (column->count + 1);
        column->count++;
        column->terms += number != 0;
        column->sum += number;
        column->least = fmin(column->least, number);
        column->most = fmax(column->most, number);
        column->step = step_of(number, column->step);
    }
}

// `share` is 1, or a half for the total of rows that include their own subtotals.
static void compare_number(Agreement *found, const Statistics *column, double number, double share)
{
    double own = step_of(number, 1);
    double step = fmax(own, step_of(number, column->step));
    double mean = column->sum / column->count;
    double deviation = sqrt(column->squares / (column->count - 1));
    bool telling = column->terms * share >= FEWEST_TERMS && number != 0;
    found->numbers++;
    found->others += number == column->least || number == column->most || number == column->count ||
                     fabs(number - deviation) <= 0.51 * own;
    // The terms may have been rounded since they were added.
    double slack = fmin(column->count * column->step / 2, fabs(number) / 500);
    if (fabs(number - column->sum * share) <= fmax(0.51 * own, slack)) {
        bool stands_out = fabs(number) > fmax(column->most, -column->least);
        double digits = telling && stands_out ? floor(log10(fabs(number) / step) + 1e-9) + 1 : 0;
        found->sums++;
        found->sum_digits += digits;
        found->longest_sum = fmax(found->longest_sum, digits);
    } else if (share == 1 && fabs(number - mean) <= 0.51 * own) {
        found->means++;
        found->mean_digits += telling ? fmax(log10(2 * deviation / step), 0) : 0;
        found->finer |= step < fmin(column->step, 1);
        found->lopsided |= 2 * number != column->least + column->most;
    }
}

// A number that repeats its neighbour says no more, as in the point 6, 6. Nor does a 0 under zeros.
static Agreement compare(const Line *line, const Statistics *columns, size_t count, double share)
{
    Agreement found = {0};
    for (size_t i = 0; i < count; i++) {
        double number = line->numbers[i];
        if (!isnan(number) && columns[i].count > 0 && (number != 0 || columns[i].terms > 0) &&
            (i == 0 || number == 0 || number != line->numbers[i - 1]))
            compare_number(&found, &columns[i], number, share);
    }
    found.mean_digits *= found.lopsided;
    return found;
}

// Beside its sums a total may hold rates, so half of its numbers are enough.
static LineVerdict judge(const Line *line, Agreement found)
{
    bool all = found.numbers > 0 && found.sums + found.means == found.numbers;
    bool half = (found.sums + found.means) * 2 >= found.numbers;
    double sure = found.sum_digits + (all && found.finer ? found.mean_digits : 0);
    if ((all && (line->is_called || line->is_misfit)) ||
        (half && sure >= (line->is_named ? 1 : 2) * SURE_DIGITS))
        return LINE_NOT_DATA;
    return line->is_called || found.longest_sum >= LONE_DIGITS || (half && sure >= SURE_DIGITS) ||
                   (all && (sure >= DOUBTFUL_DIGITS ||
                            (found.finer && found.lopsided && found.numbers > 1) ||
                            found.mean_digits >= SURE_DIGITS))
               ? LINE_IN_DOUBT
               : LINE_DATA;
}

// The word alone never costs a row, since a company may be called so. Nor does it mean anything
// where it is one of the rows' kinds.
static bool is_called_total(Span name, const Sample *sample)
{
    Span word = name;
    span_take_last(&word, ":");
    if (!span_is_one_of(word, (const char *[]){"total", "totals", "grand total", "sum", "mean",
                                               "average", "median", NULL}))
        return false;
    size_t others = 0;
    for (const SampleRow *row = sample->rows; row < sample->rows + sample->count; row++)
        others += row->record.cells[0].text.start != name.start &&
                  span_equal(row->record.cells[0].text, name);
    return others == 0;
}

// Text that is not just the name of a row: "Source: ...", "* estimated", "(12 rows)" or a ruled
// line, in any language; or words on a line that is too short for a row.
static bool reads_as_note(const Record *record, size_t columns)
{
    g_autofree char *text = span_copy(record->cells[0].text);
    return (record->count < columns && strchr(text, ' ')) ||
           g_regex_match_simple("\\pL ?[:：](?!\\d)|^[^\\pL\\pN].*\\pL{3}|^[^\\pL\\pN]{3,}$", text,
                                0, 0);
}

typedef struct {
    const TextLayout *layout;
    const Sample *sample;
    const Job *job;
} Rows;

// `line` starts as zeros and can be used again.
static void take_line(Line *line, Rows rows, Span *text)
{
    const Dialect *dialect = &rows.layout->dialect;
    size_t columns = rows.layout->columns;
    g_auto(Record) record = {0};
    record_take(&record, dialect, text);
    *line = (Line){.start = record.start,
                   .numbers = line->numbers ? line->numbers : g_new(double, columns),
                   .is_empty = record_used(&record) == 0};
    for (size_t i = 0, filled = 0; i < columns; i++) {
        Span cell = i < record.count ? record.cells[i].text : span_of("");
        CellValue value = dialect_read(dialect, cell);
        bool word = value.kind == CELL_WORD;
        line->numbers[i] = value.number;
        line->has_values |= fabs(value.number) > 0;
        line->is_note = i == 0 ? word : line->is_note && !cell_is_numeric(value.kind);
        line->is_named |= word || (i == 0 && value.kind == CELL_MISSING);
        line->is_misfit |= word && dialect_expects_number(dialect, i);
        line->is_called |= word && filled == 0 && is_called_total(cell, rows.sample);
        filled += span_length(cell) > 0;
    }
    line->is_note = line->is_note && reads_as_note(&record, columns);
}

static void line_clear(gpointer line)
{
    g_free(((Line *)line)->numbers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Line, line_clear)

// Returns how many rows there are in `text`.
static size_t add_up(Statistics *columns, Rows rows, Span text)
{
    g_auto(Line) line = {0};
    size_t count = 0;
    for (; text.start < text.end && !job_cancelled(rows.job); count += !line.is_empty) {
        take_line(&line, rows, &text);
        add_line(columns, &line, rows.layout->columns);
    }
    return count;
}

// Never the first row, nor a line that may lie inside a quoted cell.
static GArray *last_lines(Rows rows)
{
    GArray *lines = g_array_sized_new(FALSE, FALSE, sizeof(Line), MOST_FOOTER_LINES);
    g_array_set_clear_func(lines, line_clear);
    for (Span rest = rows.layout->body; lines->len < MOST_FOOTER_LINES;) {
        Span text = {layout_last_line(&rows.layout->dialect, rest), rest.end};
        size_t quotes = 0;
        for (const char *at = text.start; at < text.end; at++)
            quotes += *at == '"';
        if (text.start == rest.start || quotes % 2 == 1)
            break;
        rest.end = text.start;
        Line line = {0};
        take_line(&line, rows, &text);
        g_array_prepend_val(lines, line);
    }
    return lines;
}

// In a long table, a total has most of its numbers far larger than the first rows have, or finer.
static bool is_worth_adding_up(Rows rows, const Line *lines, size_t count)
{
    Span rest = rows.layout->body;
    if (span_length(rest) < SHORT_TABLE)
        return true;
    g_autofree Statistics *usual = g_new0(Statistics, rows.layout->columns);
    rest.start = next_line(rest.start, rest.end);
    rest.end = MIN(rest.end, rows.sample->rows[rows.sample->count - 1].end);
    add_up(usual, rows, rest);
    for (const Line *line = lines; line < lines + count; line++) {
        int majority = 0;
        for (size_t i = 0; i < rows.layout->columns; i++) {
            double size = fabs(line->numbers[i]);
            double largest = fmax(usual[i].most, -usual[i].least);
            double step = usual[i].step;
            bool odd = size > 10 * largest || (largest < 1e6 * step && step_of(size, step) < step);
            majority += size > 0 ? odd ? 1 : -1 : 0;
        }
        if (majority > 0 || line->is_called)
            return true;
    }
    return false;
}

// A footer is sure if it has a sure total, and nothing else but extremes, counts and deviations.
static LineVerdict judge_footer(const Line *first, const Line *end, const Statistics *above,
                                size_t columns)
{
    LineVerdict opening = judge(first, compare(first, above, columns, 1));
    bool sure = false;
    for (const Line *line = first; line < end && (first->has_values || first->is_called); line++) {
        Agreement found = compare(line, above, columns, 1);
        bool is_total = judge(line, found) == LINE_NOT_DATA;
        sure |= is_total;
        if (!is_total && found.sums + found.means < found.numbers && found.others < found.numbers)
            return line == first || first->is_called || opening == LINE_NOT_DATA
                       ? MIN(opening, LINE_IN_DOUBT)
                       : LINE_DATA;
    }
    return sure ? LINE_NOT_DATA : opening;
}

static bool refuse(Reading *reading, const char *at, const char *doubt, const char *list,
                   GError **error)
{
    return fail(error, "line %zu %s; give --rows %s if so, or --rows all if every row is data",
                reading_line(reading, at), doubt, list) ||
           fail_offering(error, "rows", list) || fail_offering(error, "rows", "all");
}

// A subtotal holds the sums of the rows since the one before. Wherever they stand, a last row that
// adds up the rest holds half the sums of all.
static bool check_for_subtotals(Rows rows, Reading *reading, GError **error)
{
    size_t columns = rows.layout->columns;
    g_autofree Statistics *group = g_new0(Statistics, columns);
    g_autofree Statistics *above = g_new0(Statistics, columns);
    g_autoptr(GString) list = g_string_new("all");
    g_auto(Line) line = {0};
    const char *first = NULL;
    double digits = 0;
    Span rest = rows.layout->body;
    for (size_t row = 0, size = 0;
         rest.start < rest.end && rest.start - rows.layout->body.start < SHORT_TABLE;) {
        take_line(&line, rows, &rest);
        row += !line.is_empty;
        Agreement found = compare(&line, group, columns, 1);
        bool is_grand = rest.start == rest.end && found.sums < MAX(found.numbers, 1);
        found = is_grand ? compare(&line, above, columns, 0.5) : found;
        add_line(above, &line, columns);
        if (found.numbers == 0 || (size < 2 && !first) ||
            found.sums * (found.sum_digits >= SURE_DIGITS ? 2 : 1) < found.numbers) {
            add_line(group, &line, columns);
            size += !line.is_empty;
            continue;
        }
        digits += found.sum_digits;
        if (is_grand && !first && digits >= LONE_DIGITS)
            return fail(error,
                        "line %zu holds half the sums of the rows above it, so some of those may "
                        "be subtotals; give --rows without them and it, or --rows all",
                        reading_line(reading, line.start)) ||
                   fail_offering(error, "rows", "all");
        first = first ? first : line.start;
        g_string_append_printf(list, ",-%zu", row);
        memset(group, 0, columns * sizeof *group);
        size = 0;
    }
    return digits < LONE_DIGITS || refuse(reading, first, "may be a subtotal", list->str, error);
}

// Statistics offices put the whole above its parts.
static bool check_first_row(Rows rows, Reading *reading, GError **error)
{
    Span rest = rows.layout->body;
    g_auto(Line) first = {0};
    take_line(&first, rows, &rest);
    if (!first.is_named || !is_worth_adding_up(rows, &first, 1))
        return true;
    g_autofree Statistics *below = g_new0(Statistics, rows.layout->columns);
    g_autofree char *list = g_strdup_printf("2-%zu", add_up(below, rows, rest) + 1);
    LineVerdict verdict = judge(&first, compare(&first, below, rows.layout->columns, 1));
    if (verdict == LINE_NOT_DATA && !first.is_misfit) {
        reading_notice(reading,
                       "line %zu holds the sums or the means of the rows below it, and is left out",
                       reading_line(reading, first.start));
        g_free(reading->table->usual_rows);
        reading->table->usual_rows = g_steal_pointer(&list);
        return true;
    }
    return verdict == LINE_DATA || rest.start == rest.end ||
           refuse(reading, first.start, "may hold totals", list, error);
}

bool totals_remove(TextLayout *layout, Reading *reading, const Sample *sample, GError **error)
{
    Rows rows = {layout, sample, reading->job};
    const char *end = layout->body.end;
    g_autoptr(GArray) array = last_lines(rows);
    const Line *lines = &g_array_index(array, Line, 0);
    size_t count = array->len;
    for (size_t i = count; i > 0 && (lines[i - 1].is_note || lines[i - 1].is_empty); i--)
        count = lines[i - 1].is_note ? i - 1 : count;
    layout->body.end = count < array->len ? lines[count].start : end;

    // Each of the last lines is tried as the start of the footer.
    Span above = {layout->body.start, layout->body.start};
    g_autofree Statistics *columns = g_new0(Statistics, layout->columns);
    size_t data = 0;
    LineVerdict verdict = LINE_DATA;
    bool guessing = !reading->options->rows;
    for (size_t i = guessing && is_worth_adding_up(rows, lines, count) ? 0 : count;
         i < count && verdict == LINE_DATA; i++) {
        above = (Span){above.end, lines[i].start};
        data += add_up(columns, rows, above);
        verdict = judge_footer(&lines[i], lines + count, columns, layout->columns);
    }
    g_autofree char *list = verdict == LINE_DATA ? NULL : g_strdup_printf("1-%zu", data);
    if (guessing && verdict != LINE_NOT_DATA && sample->numeric_count < sample->cells &&
        !check_for_subtotals(rows, reading, error))
        return false;
    if (verdict == LINE_IN_DOUBT)
        return refuse(reading, above.end, "may begin the totals", list, error);
    layout->body.end = list ? above.end : layout->body.end;
    reading->table->usual_rows = list ? g_steal_pointer(&list) : reading->table->usual_rows;
    if (layout->body.end < end)
        reading_notice(reading,
                       "the table ends above line %zu; the totals or notes there are skipped",
                       reading_line(reading, layout->body.end));
    return !guessing || check_first_row(rows, reading, error);
}
