// Numbers name the columns where they run in order, as years, days and wavelengths do, and the rows
// below are not like them.
#include "table/guess/guess.h"

#include <math.h>

enum {
    LONGEST_YEAR_STEP = 50,
    LONG_SERIES = 10, // so many numbers in even steps are no accident
    LONG_ORDER = 7,   // and so many in order seldom are
    FEWEST_BELOW = 3, // rows, for a first one to be unlike them
    TYPED_ROWS = 20,  // a shorter table may well begin with the point 0, 1
    FAR_TIMES = 4,    // larger or smaller
};

// A row's cells in the numeric columns.
typedef struct {
    size_t count, whole, tens;
    double first, last, step;
    bool years;   // every number could be one
    bool ordered; // rising or falling throughout
    bool even;    // to a fifth of the first step, since wavelengths and the like are rounded
} Progression;

static Progression series_of(const Sample *sample, const SampleRow *row)
{
    Progression series = {.years = true, .ordered = true, .even = true};
    for (size_t i = 0; i < MIN(row->record.count, sample->dialect.columns); i++) {
        double number = row->values[i].number;
        if (!sample->numeric[i] || !cell_is_numeric(row->values[i].kind))
            continue;
        double step = number - series.last;
        series.first = series.count == 0 ? number : series.first;
        series.step = series.count == 1 ? step : series.step;
        series.ordered &= series.count == 0 || step * series.step > 0;
        series.even &= series.count == 0 || fabs(step - series.step) < fabs(series.step) / 5;
        series.years &= is_year(number);
        series.whole += number == floor(number);
        series.tens += number == 10 * floor(number / 10);
        series.last = number;
        series.count++;
    }
    return series;
}

// The ways in which a row differs from the rows below it.
typedef struct {
    size_t alike;   // of them, that hold years too, or the same steps
    bool in_order;  // most of them do not run the same way
    bool in_size;   // each of its numbers is far above its column, or each far below
    bool in_digits; // it has whole numbers above fractions, or tens above others
    bool in_number; // each of their names ends in a digit, as M1 does, and its own does not
    bool in_corner; // each has a name, unless it is the last, and it has none
} Contrast;

static bool is_numbered(const SampleRow *row)
{
    Span name = row->record.cells[0].text;
    return span_length(name) > 0 && g_ascii_isdigit(name.end[-1]);
}

static Contrast contrast(const Sample *sample, const SampleRow *top, Progression above)
{
    Contrast found = {.in_number = !sample->numeric[0] && !is_numbered(top),
                      .in_corner =
                          !sample->numeric[0] && span_length(top->record.cells[0].text) == 0};
    size_t numbers = 0, as_round = 0, ordered = 0;
    bool larger = true, smaller = true;
    const SampleRow *end = sample->rows + sample->count;
    for (const SampleRow *row = top + 1; row < end; row++) {
        Progression series = series_of(sample, row);
        numbers += series.count;
        as_round += above.tens == above.count ? series.tens : series.whole;
        ordered += series.ordered && series.step * above.step > 0;
        found.alike +=
            series.count >= MIN(above.count, 2) &&
            (above.years ? series.years
                         : series.even && series.step == above.step && series.whole == above.whole);
        found.in_number &= is_numbered(row);
        found.in_corner &= row + 1 == end || span_length(row->record.cells[0].text) > 0;
        for (size_t i = 0; i < MIN(row->record.count, top->record.count); i++) {
            double ratio = fabs(top->values[i].number / row->values[i].number);
            larger &= !(ratio > 0 && ratio <= FAR_TIMES);
            smaller &= !(ratio * FAR_TIMES >= 1);
        }
    }
    found.in_order = found.alike == 0 && ordered * 2 < (size_t)(end - top - 1);
    found.in_size = larger || smaller;
    found.in_digits = above.whole == above.count && as_round * 4 < numbers;
    return numbers > 0 && above.count > 0 ? found : (Contrast){.alike = 1};
}

LineVerdict series_judge(const Sample *sample, size_t place)
{
    const SampleRow *row = &sample->rows[place];
    Progression top = series_of(sample, row);
    Contrast differs = contrast(sample, row, top);
    size_t below = sample->count - place - 1;
    size_t corner = span_length(row->record.cells[0].text);
    if (differs.in_corner || !top.ordered)
        return differs.in_corner ? LINE_NOT_DATA : LINE_DATA;

    // pandas numbers the columns 0, 1, 2.
    bool counts = top.even && top.step == 1 && (top.first == 0 || top.first == 1);
    bool from_pandas = counts && top.first == 0 && corner == 1 && differs.in_digits;
    bool series = (top.years && top.count > 1 && fabs(top.step) <= LONGEST_YEAR_STEP) ||
                  (top.even && top.count >= LONG_SERIES) ||
                  (counts && (corner == 0 || (top.first == 0 && row->misfits > 0))) ||
                  (from_pandas && (top.count > 2 || below >= TYPED_ROWS));
    bool word_corner = sample->numeric[0] && row->values[0].kind == CELL_WORD && top.count > 2;
    if (word_corner || (series && differs.alike == 0))
        return LINE_NOT_DATA;

    // A row that looks like a scale of days or doses, and is unlike the rest, is sure. Either alone
    // may be chance.
    bool from_start =
        top.whole == top.count && top.step > 0 && (top.first == 0 || top.first == 1) &&
        ((double)top.count > 3 + top.first || top.last == 2 || (top.even && below >= TYPED_ROWS));
    bool is_scale = (differs.in_order && (top.count >= LONG_ORDER || from_start)) ||
                    (differs.in_size && differs.in_digits);
    bool is_unlike = differs.in_size ||
                     (differs.in_order && top.step > 0 && (differs.in_digits || differs.in_number));
    bool has_title = row->words > 0 && top.count > 0;
    if (is_scale && is_unlike && has_title && (top.years || top.count > 3) && below >= FEWEST_BELOW)
        return LINE_NOT_DATA;
    bool may = ((is_scale || is_unlike) && top.count > 2 && below >= FEWEST_BELOW) || from_pandas ||
               (top.years && has_title && differs.alike * 10 < below);
    return may ? LINE_IN_DOUBT : LINE_DATA;
}
