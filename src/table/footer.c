#include "table/footer.h"

#include <math.h>

enum { MOST_FOOTER_ROWS = 5, FEWEST_ADDED_ROWS = 3 };

// Displayed totals are rounded, and so are the numbers above them.
static const double sum_slack = 1e-3;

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

// "Source: ...", or a database's "(12 rows)".
static bool is_note(const Record *record)
{
    if (record_used(record) != 1)
        return false;
    g_autofree char *text = span_copy(record->cells[0].text);
    return g_regex_match_simple("^((source|note)s?:[^\"]*|\\(\\d+ rows?( affected)?\\))$", text,
                                G_REGEX_CASELESS, 0);
}

// Stops at the first number above the total, so a row of data costs next to nothing.
static bool column_adds_up(const Layout *layout, const Record *last, size_t column, double total,
                           const Job *job)
{
    Span rest = {layout->body.start, last->start};
    g_auto(Record) record = {0};
    double sum = 0;
    size_t added = 0;
    while (rest.start < rest.end && !job_cancelled(job)) {
        record_take(&record, &layout->dialect, &rest);
        if (column >= record.count)
            continue;
        CellValue value = cell_read(record.cells[column].text, layout->dialect.decimal);
        if (fabs(value.number) >= fabs(total))
            return false;
        sum += value.kind == CELL_NUMBER ? value.number : 0;
        added += value.kind == CELL_NUMBER;
    }
    return added >= FEWEST_ADDED_ROWS && fabs(sum - total) < sum_slack * fabs(total);
}

// A spreadsheet's sums with no name beside them. Its first and last numbers are checked.
static bool is_unnamed_sums(const Layout *layout, const Record *last, const Job *job)
{
    size_t used = record_used(last);
    size_t first = 0;
    while (first < used && span_length(last->cells[first].text) == 0)
        first++;
    if (first == 0 || first == used)
        return false;
    const size_t columns[] = {first, used - 1};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        CellValue total = cell_read(last->cells[columns[i]].text, layout->dialect.decimal);
        if (total.kind != CELL_NUMBER ||
            !column_adds_up(layout, last, columns[i], total.number, job))
            return false;
    }
    return true;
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

void footer_remove(Layout *layout, Reading *reading, const Sample *sample)
{
    Span rows = layout->body;
    g_auto(Record) last = {0};
    for (int removed = 0;; removed++) {
        Span line = {layout_last_line(&layout->dialect, rows), rows.end};
        record_take(&last, &layout->dialect, &line);
        if (last.start == rows.start ||
            !(is_summary(&last) || is_note(&last) || is_unnamed_sums(layout, &last, reading->job)))
            break;
        if (removed == MOST_FOOTER_ROWS)
            return;
        rows.end = last.start;
    }
    if (rows.end == layout->body.end || has_summary_in(sample, rows))
        return;
    layout->body = rows;
    reading_notice(reading, "the table ends above line %zu; the totals or notes there are skipped",
                   reading_line(reading, rows.end));
}
