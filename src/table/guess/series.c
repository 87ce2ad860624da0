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
    double first, last, step, last_step;
    bool years;   // every number could be one
    bool ordered; // rising or falling throughout
    bool even;    // to a fifth of the first step, since wavelengths and the like are rounded
    bool widens;  // no step is less than the one before
} Series;

static Series series_of(const Sample *sample, const SampleRow *row)
{
    Series series = {.years = true, .ordered = true, .even = true, .widens = true};
    for (size_t i = 0; i < MIN(row->record.count, sample->dialect.columns); i++) {
        double number = row->values[i].number;
        if (!sample->numeric[i] || !cell_is_numeric(row->values[i].kind))
            continue;
        double step = number - series.last;
        series.first = series.count == 0 ? number : series.first;
        series.step = series.count == 1 ? step : series.step;
        series.ordered &= series.count == 0 || step * series.step > 0;
        series.even &= series.count == 0 || fabs(step - series.step) < fabs(series.step) / 5;
        series.widens &= series.count < 2 || step >= series.last_step;
        series.years &= is_year(number);
        series.whole += number == floor(number);
        series.tens += number == 10 * floor(number / 10);
        series.last = number;
        series.last_step = step;
        series.count++;
    }
    return series;
}

// How the rows below compare with one that may head them.
typedef struct {
    size_t rows, numbers, whole, tens;
    size_t years;    // rows of nothing else
    size_t ordered;  // rows that run the same way
    size_t numbered; // rows whose first cell ends in a digit, as M1 does
    size_t unnamed;  // rows whose first cell is empty, other than the last
    bool alike;      // more years, or the same steps again
    bool near[2];    // some number is not far smaller than the one above it; not far larger
} Below;

static bool is_numbered(const SampleRow *row)
{
    Span name = row->record.cells[0].text;
    return span_length(name) > 0 && g_ascii_isdigit(name.end[-1]);
}

static Below look_below(const Sample *sample, const SampleRow *top, Series above)
{
    Below below = {0};
    const SampleRow *end = sample->rows + sample->count;
    for (const SampleRow *row = top + 1; row < end; row++, below.rows++) {
        Series series = series_of(sample, row);
        below.numbers += series.count;
        below.whole += series.whole;
        below.tens += series.tens;
        below.ordered += series.ordered && series.step * above.step > 0;
        below.years += series.years && series.count > 0;
        below.numbered += is_numbered(row);
        below.unnamed += row + 1 < end && span_length(row->record.cells[0].text) == 0;
        below.alike |=
            series.count > 1 &&
            (above.years ? series.years
                         : series.even && series.step == above.step && series.whole == above.whole);
        for (size_t i = 0; i < MIN(row->record.count, top->record.count); i++) {
            double upper = fabs(top->values[i].number);
            double lower = fabs(row->values[i].number);
            below.near[0] |= upper > 0 && upper <= FAR_TIMES * lower;
            below.near[1] |= upper > 0 && upper * FAR_TIMES >= lower;
        }
    }
    return below;
}

// How many things set rising numbers apart from the rows below: they are rounder, they go from 0
// or 1 in steps that never shrink, or their name lacks a number.
static int count_oddities(const Sample *sample, const SampleRow *row, Series top, Below below)
{
    bool rounder = (top.whole == top.count && below.whole * 4 < below.numbers) ||
                   (top.tens == top.count && below.tens * 4 < below.numbers);
    bool schedule = top.widens && top.whole == top.count && (top.first == 0 || top.first == 1) &&
                    ((double)top.count > 3 + top.first || top.last == 2 ||
                     (top.even && below.rows >= TYPED_ROWS));
    bool unnumbered = !sample->numeric[0] && below.numbered == below.rows && !is_numbered(row);
    return top.step > 0 ? rounder + schedule + unnumbered : 0;
}

LineVerdict series_judge(const Sample *sample, size_t place)
{
    const SampleRow *row = &sample->rows[place];
    Series top = series_of(sample, row);
    Below below = look_below(sample, row, top);
    size_t corner = span_length(row->record.cells[0].text);
    if (below.numbers == 0 || top.count == 0)
        return LINE_DATA;
    if (corner == 0 && !sample->numeric[0] && below.unnamed == 0)
        return LINE_NOT_DATA;
    if (!top.ordered)
        return LINE_DATA;
    // pandas numbers the columns 0, 1, 2.
    bool counts = top.even && top.step == 1 && top.count > 1 && (top.first == 0 || top.first == 1);
    bool from_pandas = counts && top.first == 0 && corner == 1 && below.whole * 3 <= below.numbers;
    bool series = (top.years && top.count > 1 && fabs(top.step) <= LONGEST_YEAR_STEP) ||
                  (top.even && top.count >= LONG_SERIES) ||
                  (counts && (corner == 0 || (top.first == 0 && row->misfits > 0))) ||
                  (from_pandas && (top.count > 2 || below.rows >= TYPED_ROWS));
    bool word_corner = sample->numeric[0] && row->values[0].kind == CELL_WORD && top.count > 2;
    if (word_corner || (series && !below.alike))
        return LINE_NOT_DATA;
    bool far = !below.near[0] || !below.near[1];
    if (top.years && row->words > 0 && below.years * 10 < below.rows)
        return far && below.whole * 4 < below.numbers && below.rows >= FEWEST_BELOW ? LINE_NOT_DATA
                                                                                    : LINE_IN_DOUBT;
    if (top.count < 3 || below.rows < FEWEST_BELOW)
        return from_pandas ? LINE_IN_DOUBT : LINE_DATA;
    bool alone = below.ordered * 2 < below.rows && !below.alike;
    int signs =
        far + (alone ? (top.count >= LONG_ORDER) + count_oddities(sample, row, top, below) : 0);
    return signs > 1 && row->words > 0 && top.count > 3 ? LINE_NOT_DATA
           : signs > 0 || from_pandas                   ? LINE_IN_DOUBT
                                                        : LINE_DATA;
}
