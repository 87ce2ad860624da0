#include "table/guess/totals.h"

#include <math.h>

enum {
    MOST_FOOTER_ROWS = 5,
    FEWEST_ADDED_ROWS = 3,
    SURE_NAMED = 8,          // cells that add up to a row with a name
    SURE_UNNAMED = 20,       // and to a row of nothing but numbers
    LONG_TOTAL = 100,        // from here up a total is harder to hit, and counts as one more cell
    SHORT_TABLE = 256 << 10, // bytes
    DWARFS = 10,             // times larger
};

// Displayed totals are rounded, and so are the numbers above them.
static const double sum_slack = 1e-3;
static const double average_slack = 0.05;

static bool is_summary(const Record *record)
{
    static const char *const totals[] = {"total", "totals", "grand total", "sum", NULL};
    // These are also classes, so they count only at the start of a row.
    static const char *const averages[] = {"average", "avg", "mean", "median", NULL};
    bool leading = true;
    for (size_t i = 0; i < record->count; i++) {
        Span text = record->cells[i].text;
        span_take_last(&text, ":");
        if (span_is_one_of(text, totals) || (leading && span_is_one_of(text, averages)))
            return true;
        leading &= span_length(text) == 0;
    }
    return false;
}

// "Source: ..." in any language, or a database's "(12 rows)".
static bool is_note(const Record *record)
{
    if (record_used(record) != 1)
        return false;
    g_autofree char *text = span_copy(record->cells[0].text);
    return g_regex_match_simple("^(\\pL+ ?[:：][^\"]*|\\(\\d+ rows?( affected)?\\))$", text,
                                G_REGEX_CASELESS, 0);
}

typedef struct {
    double total; // in the row that may hold it; NaN if it has none
    double sum;
    size_t added; // numbers other than 0
    bool rounded;
} Addition;

// A long table is added up only if most of the row dwarfs the first rows.
static bool may_add_up(const Layout *layout, const Sample *sample, Span rows,
                       const Addition *columns)
{
    int votes = 0;
    for (size_t i = 0; i < layout->columns; i++) {
        bool dwarfs = true;
        for (const SampleRow *row = sample->rows; row < sample->rows + sample->count; row++)
            if (row->record.start >= rows.start && i < row->record.count)
                dwarfs &= !(fabs(row->values[i].number) * DWARFS >= fabs(columns[i].total));
        votes += fabs(columns[i].total) > 0 ? dwarfs ? 1 : -1 : 0;
    }
    return votes > 0 || span_length(layout->body) < SHORT_TABLE;
}

static size_t add_up(const Layout *layout, Span rest, Addition *columns, const Job *job)
{
    g_auto(Record) record = {0};
    size_t rows = 0;
    for (; rest.start < rest.end && !job_cancelled(job); rows += record_used(&record) > 0) {
        record_take(&record, &layout->dialect, &rest);
        for (size_t i = 0; i < MIN(record.count, layout->columns); i++) {
            double number = dialect_read(&layout->dialect, record.cells[i].text).number;
            if (fabs(number) > 0) {
                columns[i].sum += number;
                columns[i].added++;
                columns[i].rounded |= number != floor(number);
            }
        }
    }
    return rows;
}

// Totals under any name or none: `times` most of the row's numbers are the sums of the `others`.
// The more it looks like the other rows, the more cells must agree.
static bool is_sums(const Layout *layout, const Sample *sample, const Record *row, Span others,
                    double times, const Job *job)
{
    if (row->count < layout->columns)
        return false;
    g_autofree Addition *columns = g_new0(Addition, layout->columns);
    size_t enough = SURE_UNNAMED;
    for (size_t i = 0; i < layout->columns; i++) {
        CellValue value = dialect_read(&layout->dialect, row->cells[i].text);
        columns[i].total = value.number;
        if (value.kind == CELL_WORD)
            enough = MIN(enough, dialect_expects_number(&layout->dialect, i) ? 0 : SURE_NAMED);
        if (i == 0 && span_length(row->cells[i].text) == 0)
            enough = 0;
    }
    if (!may_add_up(layout, sample, others, columns))
        return false;
    size_t rows = add_up(layout, others, columns, job);
    size_t totals = 0;
    size_t agreed = 0;
    size_t cells = 0;
    for (const Addition *column = columns; column < columns + layout->columns; column++) {
        double size = fabs(column->total);
        bool agrees =
            size > 0 && column->added > 1 &&
            fabs(column->sum / times - column->total) <= (column->rounded ? sum_slack * size : 0);
        totals += size > 0;
        agreed += agrees;
        cells += agrees ? rows + (size >= LONG_TOTAL && !column->rounded) : 0;
    }
    return (double)rows >= FEWEST_ADDED_ROWS * times && agreed * 2 > totals &&
           cells >= (times > 1 ? SURE_UNNAMED : enough);
}

// How many times the first row's numbers are the second's, if that is the same throughout.
static double common_factor(const Dialect *dialect, const Record *first, const Record *second)
{
    double factor = NAN;
    for (size_t i = 0; i < MIN(first->count, second->count); i++) {
        double ratio = dialect_read(dialect, first->cells[i].text).number /
                       dialect_read(dialect, second->cells[i].text).number;
        if (fabs(ratio - factor) > average_slack * factor)
            return NAN;
        factor = isnan(ratio) ? factor : ratio;
    }
    return factor;
}

// Gives the rows above it.
static Span take_last_row(Record *row, const Dialect *dialect, Span rows)
{
    record_take(row, dialect, &(Span){layout_last_line(dialect, rows), rows.end});
    return (Span){rows.start, row->start};
}

// The rows without a last one of notes or totals, or a last two of sums and averages in either
// order. Averages are known only by the sums beside them.
static Span without_footer(const Layout *layout, const Sample *sample, Span rows, const Job *job)
{
    g_auto(Record) last = {0};
    Span rest = take_last_row(&last, &layout->dialect, rows);
    if (span_length(rest) == 0)
        return rows;
    if (is_note(&last) || is_sums(layout, sample, &last, rest, 1, job))
        return rest;
    g_auto(Record) above = {0};
    Span others = take_last_row(&above, &layout->dialect, rest);
    double factor = common_factor(&layout->dialect, &above, &last);
    if (fmax(factor, 1 / factor) > FEWEST_ADDED_ROWS - 1 &&
        is_sums(layout, sample, factor > 1 ? &above : &last, others, 1, job))
        return others;
    return is_summary(&last) ? rest : rows;
}

// Statistics offices put the whole above its parts.
static void remove_first_sums(Layout *layout, Reading *reading, const Sample *sample)
{
    Span others = layout->body;
    g_auto(Record) first = {0};
    record_take(&first, &layout->dialect, &others);
    if (!is_sums(layout, sample, &first, others, 1, reading->job))
        return;
    layout->body = others;
    reading_notice(reading, "line %zu holds the totals of the rows below it, and is skipped",
                   reading_line(reading, first.start));
}

// Where the same words come among the rows, they are data.
static bool has_summary_in(const Sample *sample, Span rows)
{
    for (size_t i = 0; i < sample->count; i++) {
        const Record *record = &sample->rows[i].record;
        if (record->start >= rows.start && record->start < rows.end && is_summary(record))
            return true;
    }
    return false;
}

static void remove_last_rows(Layout *layout, Reading *reading, const Sample *sample)
{
    Span rows = layout->body;
    for (int removed = 0;; removed++) {
        Span rest = without_footer(layout, sample, rows, reading->job);
        if (rest.end == rows.end)
            break;
        if (removed == MOST_FOOTER_ROWS)
            return;
        rows = rest;
    }
    if (rows.end == layout->body.end || has_summary_in(sample, rows))
        return;
    layout->body = rows;
    reading_notice(reading, "the table ends above line %zu; the totals or notes there are skipped",
                   reading_line(reading, rows.end));
}

bool totals_remove(Layout *layout, Reading *reading, const Sample *sample, GError **error)
{
    g_auto(Record) last = {0};
    Span rest = take_last_row(&last, &layout->dialect, layout->body);
    if (is_sums(layout, sample, &last, rest, 2, reading->job))
        return fail(
            error,
            "line %zu holds half the sums of the rows above it, so some of those are subtotals; "
            "remove the totals and subtotals",
            reading_line(reading, last.start));
    remove_last_rows(layout, reading, sample);
    remove_first_sums(layout, reading, sample);
    return true;
}
