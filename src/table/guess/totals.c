#include "table/guess/totals.h"

#include "table/guess/summary.h"

#include <math.h>

enum {
    MOST_FOOTER_LINES = 12,
    SHORT_TABLE = 256 << 10, // bytes; a longer one is added up only if a total is likely
    // The evidence that a summary needs.
    SURE_MISFIT = 1, // with a word where a number belongs
    SURE_NAMED = 4,
    SURE_MISPLACED = 5, // for the table to be refused
    SURE_UNNAMED = 6,
};

// A line at either end of the table.
typedef struct {
    const char *start;
    double *numbers;  // for each column; NaN where it has none
    bool has_numbers; // other than 0
    bool is_empty, is_note, is_called_total;
    double sure; // the evidence that it needs
} Line;

static bool is_called_total(const Record *record)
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

// Text that is not just the name of a row: "Source: ...", "* estimated", "(12 rows)" or a ruled
// line, in any language; or words on a line that is too short for a row.
static bool reads_as_note(const Record *record, size_t columns)
{
    g_autofree char *text = span_copy(record->cells[0].text);
    return (record->count < columns && strchr(text, ' ')) ||
           g_regex_match_simple("\\pL ?[:：](?!\\d)|^[^\\pL\\pN].*\\pL{3}|^[^\\pL\\pN]{3,}$", text,
                                0, 0);
}

static Line take_line(const Layout *layout, Span *text)
{
    g_auto(Record) record = {0};
    record_take(&record, &layout->dialect, text);
    Line line = {.start = record.start,
                 .numbers = g_new(double, layout->columns),
                 .is_empty = record_used(&record) == 0,
                 .sure = SURE_UNNAMED};
    for (size_t i = 0; i < layout->columns; i++) {
        CellValue value =
            dialect_read(&layout->dialect, i < record.count ? record.cells[i].text : span_of(""));
        line.numbers[i] = value.number;
        line.has_numbers |= fabs(value.number) > 0;
        line.is_note =
            i == 0 ? value.kind == CELL_WORD : line.is_note && !cell_is_numeric(value.kind);
        if (value.kind == CELL_WORD && dialect_expects_number(&layout->dialect, i))
            line.sure = SURE_MISFIT;
        else if (value.kind == CELL_WORD || (i == 0 && value.kind == CELL_MISSING))
            line.sure = fmin(line.sure, SURE_NAMED);
    }
    line.is_called_total = line.sure < SURE_UNNAMED && is_called_total(&record);
    line.is_note = line.is_note && reads_as_note(&record, layout->columns);
    return line;
}

static void line_clear(gpointer line)
{
    g_free(((Line *)line)->numbers);
}

// Never the first row, nor a line that may lie inside a quoted cell.
static GArray *last_lines(const Layout *layout)
{
    GArray *lines = g_array_sized_new(FALSE, FALSE, sizeof(Line), MOST_FOOTER_LINES);
    g_array_set_clear_func(lines, line_clear);
    for (Span rest = layout->body; lines->len < MOST_FOOTER_LINES;) {
        Span text = {layout_last_line(&layout->dialect, rest), rest.end};
        size_t quotes = 0;
        for (const char *at = text.start; at < text.end; at++)
            quotes += *at == '"';
        if (text.start == rest.start || quotes % 2 == 1)
            break;
        rest.end = text.start;
        Line line = take_line(layout, &text);
        g_array_prepend_val(lines, line);
    }
    return lines;
}

// Of the sample's rows, without the very first, which may be a total.
static Statistics *sample_statistics(const Layout *layout, const Sample *sample)
{
    Statistics *columns = g_new0(Statistics, layout->columns);
    for (const SampleRow *row = sample->rows; row < sample->rows + sample->count; row++)
        if (row->record.start > layout->body.start)
            for (size_t i = 0; i < MIN(row->record.count, layout->columns); i++)
                statistics_add(&columns[i], row->values[i].number);
    return columns;
}

// Whether the rows are worth adding up: they are few, or one of the lines is unlike the `usual`.
static bool may_add_up(const Layout *layout, const Statistics *usual, const Line *lines,
                       size_t count)
{
    bool likely = span_length(layout->body) < SHORT_TABLE;
    for (size_t i = 0; !likely && i < count; i++)
        likely = summary_is_likely(usual, lines[i].numbers, layout->columns);
    return likely;
}

static void add_up(const Layout *layout, Span rows, Statistics *columns, const Job *job)
{
    g_auto(Record) record = {0};
    while (rows.start < rows.end && !job_cancelled(job)) {
        record_take(&record, &layout->dialect, &rows);
        for (size_t i = 0; i < MIN(record.count, layout->columns); i++)
            statistics_add(&columns[i],
                           dialect_read(&layout->dialect, record.cells[i].text).number);
    }
}

// Where rows are called Total higher up too, that is one of their kinds.
static bool has_total_above(const Layout *layout, const Sample *sample, const char *footer)
{
    for (size_t i = 0; i < sample->count; i++) {
        const Record *record = &sample->rows[i].record;
        if (record->start >= layout->body.start && record->start < footer &&
            is_called_total(record))
            return true;
    }
    return false;
}

// Negative unless each line from `first` to `end` is a note, is called Total, or is a summary of
// the rows `above`. A row of data may agree with a summary by chance, so one must be beyond doubt.
static double footer_evidence(const Layout *layout, const Sample *sample, const Statistics *above,
                              const Line *first, const Line *end)
{
    double best = 0;
    const Line *doubtful = NULL; // the first such line
    size_t sums = 0;
    for (const Line *line = first; line < end; line++) {
        // Several rows that are all near the sums are a cluster.
        sums += !line->is_called_total &&
                summary_evidence(SUMMARY_SUM, above, line->numbers, layout->columns) >= 0;
        if (sums > 1)
            return -1;
        double evidence = summary_evidence(SUMMARY_TOTAL, above, line->numbers, layout->columns);
        if (evidence >= line->sure) {
            best = fmax(best, evidence);
        } else if (line->is_called_total) {
            if (has_total_above(layout, sample, first->start))
                return -1;
        } else if (!line->is_note && !(line->is_empty && line > first)) {
            doubtful = doubtful ? doubtful : line;
            if (evidence < 0 && (line->has_numbers || line == first) &&
                summary_evidence(SUMMARY_OTHER, above, line->numbers, layout->columns) < 0)
                return -1;
        }
    }
    if (doubtful && best == 0)
        return -1;
    // Any later start is likelier than one with a row that may be data.
    return doubtful == first ? 0.5 * SURE_MISFIT : best;
}

static bool is_misplaced_total(const Layout *layout, const Statistics *above, const Line *line)
{
    double sum = summary_evidence(SUMMARY_SUM, above, line->numbers, layout->columns);
    return (sum >= 0 ? sum
                     : summary_evidence(SUMMARY_TOTAL, above, line->numbers, layout->columns)) >=
           SURE_MISPLACED;
}

// Each of the last lines is tried as the start of the footer, and the likeliest is taken.
static bool remove_footer(Layout *layout, Reading *reading, const Sample *sample,
                          const Statistics *usual, GError **error)
{
    g_autoptr(GArray) array = last_lines(layout);
    const Line *lines = &g_array_index(array, Line, 0);
    Span rows = layout->body;
    bool adding = may_add_up(layout, usual, lines, array->len);
    g_autofree Statistics *above = g_new0(Statistics, layout->columns);
    const char *footer = layout->body.end;
    double best = -1;
    for (guint i = 0; i < array->len; i++) {
        rows.end = lines[i].start;
        if (adding)
            add_up(layout, rows, above, reading->job);
        rows.start = rows.end;
        double evidence = footer_evidence(layout, sample, above, &lines[i], lines + array->len);
        if (evidence > best) {
            best = evidence;
            footer = rows.end;
        }
        if (best < 0 && is_misplaced_total(layout, above, &lines[i]))
            return fail(error,
                        "line %zu holds the sums or the means of the rows above it, but more rows "
                        "follow; remove the totals and other summaries",
                        reading_line(reading, rows.end));
        bool is_last = i + 1 == array->len || !lines[i + 1].has_numbers;
        if (is_last &&
            summary_evidence(SUMMARY_HALF_SUM, above, lines[i].numbers, layout->columns) >=
                SURE_MISPLACED &&
            best <= 0)
            return fail(error,
                        "line %zu holds half the sums of the rows above it, so some of those are "
                        "subtotals; remove the totals and subtotals",
                        reading_line(reading, rows.end));
    }
    if (footer < layout->body.end)
        reading_notice(reading,
                       "the table ends above line %zu; the totals or notes there are skipped",
                       reading_line(reading, footer));
    layout->body.end = footer;
    return true;
}

// Statistics offices put the whole above its parts.
static void remove_first_total(Layout *layout, Reading *reading, const Statistics *usual)
{
    Span rest = layout->body;
    Line first = take_line(layout, &rest);
    g_autofree Statistics *below = g_new0(Statistics, layout->columns);
    if (may_add_up(layout, usual, &first, 1))
        add_up(layout, rest, below, reading->job);
    if (summary_evidence(SUMMARY_TOTAL, below, first.numbers, layout->columns) >= first.sure) {
        layout->body = rest;
        reading_notice(reading,
                       "line %zu holds the sums or the means of the rows below it, and is skipped",
                       reading_line(reading, first.start));
    }
    line_clear(&first);
}

// The first subtotal holds the sums of all the rows above it, and has a word or a gap somewhere.
// Every row has its chance to match, so a later one needs more evidence.
static bool check_for_subtotals(const Layout *layout, Reading *reading, GError **error)
{
    g_autofree Statistics *above = g_new0(Statistics, layout->columns);
    Span rest = layout->body;
    for (size_t count = 1; rest.start < rest.end && rest.start - layout->body.start < SHORT_TABLE;
         count++) {
        Line line = take_line(layout, &rest);
        bool is_sum = line.sure < SURE_UNNAMED &&
                      summary_evidence(SUMMARY_SUM, above, line.numbers, layout->columns) >=
                          SURE_MISPLACED + log10((double)count);
        for (size_t i = 0; i < layout->columns; i++)
            statistics_add(&above[i], line.numbers[i]);
        line_clear(&line);
        if (is_sum)
            return fail(error,
                        "line %zu holds the sums of the rows above it, but more rows follow; "
                        "remove the totals and subtotals",
                        reading_line(reading, line.start));
    }
    return true;
}

bool totals_remove(Layout *layout, Reading *reading, const Sample *sample, GError **error)
{
    g_autofree Statistics *usual = sample_statistics(layout, sample);
    if (!remove_footer(layout, reading, sample, usual, error))
        return false;
    remove_first_total(layout, reading, usual);
    return sample->numeric_count == sample->cells || check_for_subtotals(layout, reading, error);
}
