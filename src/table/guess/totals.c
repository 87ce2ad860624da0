// A row is a total if its numbers are the sums or the means of the others. A short number can agree
// by chance, so it takes two of those, or one long sum.
#include "table/guess/guess.h"
#include "util/text.h"

#include <math.h>

enum {
    MOST_FOOTER_LINES = 12,
    SHORT_TABLE = 256 << 10, // bytes; a longer one is added up only if a total is likely
    FEWEST_TERMS = 3,        // since the last corner of a parallelogram is the sum of two others

    // In units of the last digit.
    SHORTEST_SUM = 10,
    LONG_SUM = 1000,
    WIDE_RANGE = 50,
};

// Of the numbers in one column.
typedef struct {
    double count, terms; // the terms are not 0
    double sum, squares; // the squares are of distances from the mean
    double least, most;
    double step; // the largest power of ten of which each is a multiple
} Statistics;

// Goes through the rows of a table.
typedef struct {
    Reading *reading;
    const Sample *sample;
    size_t columns;
    Record record;   // the row that was taken last, which the rest describes
    double *numbers; // for each column; NaN where it has none
    double largest;  // of their sizes; NaN without any
    bool is_named;
    bool is_called; // Total, or the like
    bool is_misfit; // with a word where a number belongs
} Rows;

// How many of a row's numbers agree with the columns of some rows.
typedef struct {
    size_t numbers, sums, means;
    size_t others;  // extremes, counts or deviations
    size_t telling; // sums that are not short, and means with more decimals than their column
    size_t long_sums;
    size_t wide_means; // of a wide range
} Matches;

// The largest of step, step / 10... of which the number is a multiple, to nine digits.
static double step_of(double number, double step)
{
    while (fabs(number / step - rint(number / step)) > 1e-9 * fabs(number / step))
        step /= 10;
    return step;
}

static void add_row(Statistics *columns, const Rows *rows)
{
    for (Statistics *column = columns; column < columns + rows->columns; column++) {
        double number = rows->numbers[column - columns];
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
static void compare_number(Matches *found, const Statistics *column, double number, double share)
{
    double own = step_of(number, 1);
    double step = fmax(own, step_of(number, column->step));
    bool may_tell = column->terms * share >= FEWEST_TERMS;
    // The terms may have been rounded since they were added.
    double slack = fmin(column->count * column->step / 2, fabs(number) / 500);
    found->numbers++;
    if (fabs(number - column->sum * share) <= fmax(0.51 * own, slack)) {
        may_tell &= fabs(number) > fmax(column->most, -column->least);
        found->sums++;
        found->telling += may_tell && rint(fabs(number) / step) >= SHORTEST_SUM;
        found->long_sums += may_tell && rint(fabs(number) / step) >= LONG_SUM;
    } else if (share == 1 && fabs(number - column->sum / column->count) <= 0.51 * own) {
        may_tell &= 2 * number != column->least + column->most; // as in a symmetric figure
        found->means++;
        found->telling += may_tell && step < fmin(column->step, 1);
        found->wide_means += may_tell && column->most - column->least >= WIDE_RANGE * column->step;
    } else {
        found->others += number == column->least || number == column->most ||
                         number == column->count ||
                         fabs(number - sqrt(column->squares / (column->count - 1))) <= 0.51 * own;
    }
}

// A number that repeats its neighbour says no more, as in the point 6, 6. Nor does a 0 under zeros.
static Matches compare(const Rows *rows, const Statistics *columns, double share)
{
    Matches found = {0};
    for (size_t i = 0; i < rows->columns; i++) {
        double number = rows->numbers[i];
        if (!isnan(number) && columns[i].count > 0 && (number != 0 || columns[i].terms > 0) &&
            (i == 0 || number == 0 || number != rows->numbers[i - 1]))
            compare_number(&found, &columns[i], number, share);
    }
    return found;
}

// Beside its sums a total may hold rates, so half of its numbers are enough.
static LineVerdict judge(const Rows *rows, Matches found)
{
    bool all = found.numbers > 0 && found.sums + found.means == found.numbers;
    bool adds_up = (found.telling > 1 || found.long_sums > 0) &&
                   (found.sums + found.means) * 2 >= found.numbers;
    if ((all && (rows->is_called || rows->is_misfit)) ||
        (adds_up && (rows->is_named || found.telling + found.long_sums > 2)))
        return LINE_NOT_DATA;
    bool wide = found.wide_means > 1 || (found.wide_means > 0 && found.numbers > 2);
    bool may =
        rows->is_called || adds_up || found.long_sums > 0 || (all && (found.telling > 0 || wide));
    return may ? LINE_IN_DOUBT : LINE_DATA;
}

// The word alone never costs a row, since a company may be called so. Nor does it mean anything
// where it is one of the rows' kinds.
static bool is_called_total(Span name, const Sample *sample)
{
    Span word = name;
    span_take_last(&word, ":");
    bool called = span_is_one_of(
        word, WORDS("total", "totals", "grand total", "sum", "mean", "average", "median"));
    for (const SampleRow *row = sample->rows; called && row < sample->rows + sample->count; row++)
        called = row->record.cells[0].text.start == name.start ||
                 !span_equal(row->record.cells[0].text, name);
    return called;
}

// Removes the next row from `text`. False if there is none.
static bool take_row(Rows *rows, Span *text)
{
    const Dialect *dialect = &rows->reading->dialect;
    do {
        if (text->start >= text->end || job_cancelled(rows->reading->job))
            return false;
        record_take(&rows->record, dialect, text);
    } while (record_used(&rows->record) == 0);
    rows->is_named = rows->is_called = rows->is_misfit = false;
    rows->largest = NAN;
    for (size_t i = 0, filled = 0; i < rows->columns; i++) {
        Span cell = i < rows->record.count ? rows->record.cells[i].text : span_of("");
        CellValue value = dialect_read(dialect, cell);
        bool word = value.kind == CELL_WORD;
        rows->numbers[i] = value.number;
        rows->largest = fmax(rows->largest, fabs(value.number));
        rows->is_named |= word || (i == 0 && value.kind == CELL_MISSING);
        rows->is_misfit |= word && dialect_expects_number(dialect, i);
        rows->is_called |= word && filled == 0 && is_called_total(cell, rows->sample);
        filled += span_length(cell) > 0;
    }
    return true;
}

// Returns how many rows there are in `text`.
static size_t add_up(Statistics *columns, Rows *rows, Span text)
{
    size_t count = 0;
    for (; take_row(rows, &text); count++)
        add_row(columns, rows);
    return count;
}

// Text that is not just the name of a row: "Source: ...", "* estimated", "(12 rows)" or a ruled
// line, in any language; or words on a line that is too short for a row.
static bool is_note(const Rows *rows)
{
    Span first = rows->record.cells[0].text;
    g_autofree char *text = span_copy(first);
    return isnan(rows->largest) && dialect_read(&rows->reading->dialect, first).kind == CELL_WORD &&
           ((rows->record.count < rows->columns && strchr(text, ' ')) ||
            g_regex_match_simple("\\pL ?[:：](?!\\d)|^[^\\pL\\pN].*\\pL{3}|^[^\\pL\\pN]{3,}$", text,
                                 0, 0));
}

// Ends the body above any notes, and returns its last few lines. Those are never the first row, nor
// lines that may lie inside a quoted cell.
static Span remove_notes(Rows *rows)
{
    Span *body = &rows->reading->body;
    const char *start = body->end;
    bool in_notes = true;
    for (int lines = 0; lines < MOST_FOOTER_LINES; lines++) {
        Span text = {last_line(&rows->reading->dialect, (Span){body->start, start}), start};
        size_t quotes = 0;
        for (const char *at = text.start; at < text.end; at++)
            quotes += *at == '"';
        if (text.start == body->start || quotes % 2 == 1)
            break;
        start = text.start;
        if (in_notes && take_row(rows, &text)) {
            in_notes = is_note(rows);
            body->end = in_notes ? start : body->end;
        }
    }
    return (Span){start, body->end};
}

// In a long table, a total has most of its numbers far larger than the first rows have, or finer.
static bool is_worth_adding_up(Rows *rows, Span lines)
{
    Span top = rows->reading->body;
    if (span_length(top) < SHORT_TABLE)
        return true;
    g_autofree Statistics *usual = g_new0(Statistics, rows->columns);
    top = (Span){next_line(top.start, top.end),
                 MIN(top.end, rows->sample->rows[rows->sample->count - 1].end)};
    add_up(usual, rows, top);
    while (take_row(rows, &lines)) {
        int majority = 0;
        for (size_t i = 0; i < rows->columns; i++) {
            double size = fabs(rows->numbers[i]);
            double largest = fmax(usual[i].most, -usual[i].least);
            double step = usual[i].step;
            bool odd = size > 10 * largest || (largest < 1e6 * step && step_of(size, step) < step);
            majority += size > 0 ? odd ? 1 : -1 : 0;
        }
        if (majority > 0 || rows->is_called)
            return true;
    }
    return false;
}

// A footer is sure if it has a sure total, and nothing else but extremes, counts and deviations.
static LineVerdict judge_footer(Rows *rows, Span text, const Statistics *above)
{
    LineVerdict best = LINE_DATA;
    for (bool first = true; take_row(rows, &text); first = false) {
        Matches found = compare(rows, above, 1);
        LineVerdict verdict = judge(rows, found);
        if (first && !rows->is_called && !(found.numbers > 0 && rows->largest > 0))
            return LINE_DATA;
        if (verdict != LINE_NOT_DATA && found.sums + found.means + found.others < found.numbers)
            return first ? verdict : best == LINE_NOT_DATA ? LINE_IN_DOUBT : LINE_DATA;
        best = MAX(best, verdict);
    }
    return best;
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
static bool check_for_subtotals(Rows *rows, GError **error)
{
    g_autofree Statistics *group = g_new0(Statistics, rows->columns);
    g_autofree Statistics *above = g_new0(Statistics, rows->columns);
    g_autoptr(GString) list = g_string_new("all");
    const char *first = NULL;
    size_t telling = 0;
    Span rest = rows->reading->body;
    for (size_t row = 1;
         rest.start - rows->reading->body.start < SHORT_TABLE && take_row(rows, &rest); row++) {
        Matches found = compare(rows, group, 1);
        bool is_grand = rest.start == rest.end && found.sums < MAX(found.numbers, 1);
        found = is_grand ? compare(rows, above, 0.5) : found;
        add_row(above, rows);
        bool adds_up = found.sums * 2 >= found.numbers && judge(rows, found) == LINE_NOT_DATA;
        if (row < 3 || found.numbers == 0 || (found.sums < found.numbers && !adds_up)) {
            add_row(group, rows);
            continue;
        }
        if (is_grand && adds_up && !first)
            return fail(error,
                        "line %zu holds half the sums of the rows above it, so some of those may "
                        "be subtotals; give --rows without them and it, or --rows all",
                        reading_line(rows->reading, rows->record.start)) ||
                   fail_offering(error, "rows", "all");
        telling += adds_up ? 2 : found.telling;
        first = first ? first : rows->record.start;
        g_string_append_printf(list, ",-%zu", row);
        memset(group, 0, rows->columns * sizeof *group);
    }
    return telling < 2 || refuse(rows->reading, first, "may be a subtotal", list->str, error);
}

// Each of the last lines is tried as the start of the footer.
static bool check_last_rows(Rows *rows, Span last, GError **error)
{
    Reading *reading = rows->reading;
    g_autofree Statistics *above = g_new0(Statistics, rows->columns);
    LineVerdict verdict = LINE_DATA;
    size_t count = 0;
    if (is_worth_adding_up(rows, last)) {
        count = add_up(above, rows, (Span){reading->body.start, last.start});
        for (; (verdict = judge_footer(rows, last, above)) == LINE_DATA && take_row(rows, &last);
             count++)
            add_row(above, rows);
    }
    const char *footer = verdict != LINE_DATA && take_row(rows, &last) ? rows->record.start : NULL;
    ShortText list = text_short("1-%zu", count);
    if (footer && verdict == LINE_NOT_DATA) {
        reading->body.end = footer;
        reading->table->usual_rows = g_strdup(list.text);
        return true;
    }
    bool has_names = rows->sample->numeric_count < rows->sample->cells;
    return (!has_names || check_for_subtotals(rows, error)) &&
           (!footer || refuse(reading, footer, "may begin the totals", list.text, error));
}

// Statistics offices put the whole above its parts.
static bool check_first_row(Rows *rows, GError **error)
{
    Reading *reading = rows->reading;
    Span rest = reading->body;
    if (!take_row(rows, &rest) || !rows->is_named || rest.start == rest.end ||
        !is_worth_adding_up(rows, (Span){reading->body.start, rest.start}))
        return true;
    g_autofree Statistics *below = g_new0(Statistics, rows->columns);
    ShortText list = text_short("2-%zu", add_up(below, rows, rest) + 1);
    take_row(rows, &(Span){reading->body.start, rest.start});
    LineVerdict verdict = judge(rows, compare(rows, below, 1));
    if (verdict != LINE_NOT_DATA || rows->is_misfit)
        return verdict == LINE_DATA ||
               refuse(reading, rows->record.start, "may hold totals", list.text, error);
    reading_notice(reading,
                   "line %zu holds the sums or the means of the rows below it, and is left out",
                   reading_line(reading, rows->record.start));
    g_free(reading->table->usual_rows);
    reading->table->usual_rows = g_strdup(list.text);
    return true;
}

bool totals_remove(Reading *reading, const Sample *sample, GError **error)
{
    g_autofree double *numbers = g_new(double, reading->dialect.columns);
    Rows rows = {reading, sample, reading->dialect.columns, .numbers = numbers};
    const char *end = reading->body.end;
    Span last = remove_notes(&rows);
    bool guessing = !reading->options->rows;
    bool done = !guessing || check_last_rows(&rows, last, error);
    if (reading->body.end < end)
        reading_notice(reading,
                       "the table ends above line %zu; the totals or notes there are skipped",
                       reading_line(reading, reading->body.end));
    done = done && (!guessing || check_first_row(&rows, error));
    record_clear(&rows.record);
    return done;
}
