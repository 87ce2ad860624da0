#include "table/guess/series.h"

#include "table/guess/names.h"

#include <math.h>

enum {
    FIRST_YEAR = 1800,
    LAST_YEAR = 2100,
    LONGEST_YEAR_STEP = 25,
    TELLING_SERIES = 10,   // so many numbers in even steps are no accident
    SUSPECT_FROM_ZERO = 3, // so many that count from 0 may be a header
    SUSPECT_FROM_ONE = 5,  // likewise from 1
    TELLING_RISE = 5,      // and so many that rise where the rows below do not
    FAR_TIMES = 4,         // times larger or smaller
    FEWEST_BELOW = 3,      // rows, for a first one to be unlike them
};

// Wavelengths and the like are rounded, so their steps differ by up to this share.
static const double step_slack = 0.2;

bool is_year(double number)
{
    return number == floor(number) && number >= FIRST_YEAR && number <= LAST_YEAR;
}

static void extend_sequence(Sequence *sequence, double number)
{
    double step = number - sequence->last;
    sequence->widens &= sequence->numbers < 2 || step >= sequence->last_step;
    sequence->last_step = step;
    sequence->last = number;
    sequence->fractions += number != floor(number);
    sequence->years &= is_year(number);
    if (sequence->numbers++ == 0) {
        sequence->first = number;
        return;
    }
    if (sequence->numbers == 2)
        sequence->step = step;
    sequence->one_way &= step * sequence->step > 0;
    sequence->steady &= fabs(step - sequence->step) < step_slack * fabs(sequence->step);
}

Sequence sequence_of_row(const Sample *sample, const SampleRow *row)
{
    Sequence sequence = {.years = true, .one_way = true, .steady = true, .widens = true};
    for (size_t i = 0; i < MIN(row->record.count, sample->dialect.columns); i++) {
        CellValue value = row->values[i];
        sequence.words += sample->numeric[i] && value.kind == CELL_WORD;
        if (sample->numeric[i] && cell_is_numeric(value.kind))
            extend_sequence(&sequence, value.number);
    }
    return sequence;
}

static bool counts_from(Sequence sequence, double first)
{
    return sequence.steady && sequence.fractions == 0 && sequence.first == first &&
           sequence.step == 1;
}

static bool is_years(Sequence sequence)
{
    return sequence.years && sequence.one_way && fabs(sequence.step) <= LONGEST_YEAR_STEP;
}

bool is_series(Sequence sequence)
{
    return sequence.numbers >= 2 &&
           (counts_from(sequence, 0) || (counts_from(sequence, 1) && sequence.numbers > 2) ||
            is_years(sequence) || (sequence.steady && sequence.numbers >= TELLING_SERIES));
}

// Whether a text column's cell is a word such as "country", and no row below repeats it.
static bool has_heading(const Sample *sample, size_t place)
{
    const SampleRow *row = &sample->rows[place];
    for (size_t column = 0; column < sample->dialect.columns; column++) {
        if (sample->numeric[column] || row->values[column].kind != CELL_WORD)
            continue;
        Span text = row->record.cells[column].text;
        g_autofree char *name = span_copy(text);
        bool heads = name_label_merit(name) > 0 || (column == 0 && name_heads_names(name));
        for (const SampleRow *below = row + 1; heads && below < sample->rows + sample->count;
             below++)
            heads = column >= below->record.count ||
                    !span_equal(below->record.cells[column].text, text);
        if (heads)
            return true;
    }
    return false;
}

// How the rows below compare with one that may head them.
typedef struct {
    size_t rows;
    size_t rising;   // rows that rise throughout
    size_t numbered; // rows whose first cell ends in a digit
    bool fractions;  // two thirds of the numbers are
    bool alike;      // more years, or the same steps again
} Below;

static bool ends_in_digit(const SampleRow *row)
{
    Span name = row->record.cells[0].text;
    return span_length(name) > 0 && g_ascii_isdigit(name.end[-1]);
}

static Below look_below(const Sample *sample, size_t place, Sequence top)
{
    Below below = {.rows = sample->count - place - 1};
    size_t numbers = 0;
    size_t fractions = 0;
    for (size_t i = place + 1; i < sample->count; i++) {
        Sequence sequence = sequence_of_row(sample, &sample->rows[i]);
        bool same_steps =
            sequence.steady && sequence.step == top.step && !sequence.fractions == !top.fractions;
        below.alike |=
            sequence.numbers > 1 && (top.years ? sequence.years : i == place + 1 && same_steps);
        below.rising += sequence.one_way && sequence.step > 0;
        below.numbered += ends_in_digit(&sample->rows[i]);
        numbers += sequence.numbers;
        fractions += sequence.fractions;
    }
    below.alike |= numbers == 0;
    below.fractions = fractions * 3 >= numbers * 2;
    return below;
}

// A series is a header only if something sets it apart from the rows below.
static void judge_series(Header *header, const SampleRow *row, Sequence series, Below below)
{
    Span corner = row->record.cells[0].text;
    bool bare_count = span_length(corner) == 1 && counts_from(series, series.first);
    bool from_pandas =
        counts_from(series, 0) && (series.words > 0 || (bare_count && below.fractions));
    header->found = span_length(corner) == 0 || from_pandas || is_years(series) ||
                    series.numbers >= TELLING_SERIES;
    header->is_unclear =
        !header->found && bare_count &&
        series.numbers >= (series.first == 0 ? SUSPECT_FROM_ZERO : SUSPECT_FROM_ONE);
}

bool has_empty_corner(const Sample *sample, size_t place)
{
    for (size_t i = place + 1; i + 1 < sample->count; i++)
        if (span_length(sample->rows[i].record.cells[0].text) == 0)
            return false;
    return !sample->numeric[0] && span_length(sample->rows[place].record.cells[0].text) == 0;
}

// Whether a number is several times larger, or smaller, than all those below it.
static bool is_far(const Sample *sample, size_t place, size_t column, double times)
{
    double size = fabs(sample->rows[place].values[column].number);
    bool above = true;
    bool below = true;
    for (const SampleRow *row = &sample->rows[place + 1]; row < sample->rows + sample->count;
         row++) {
        double other = column < row->record.count ? fabs(row->values[column].number) : NAN;
        above &= !(size <= times * other);
        below &= !(size * times >= other);
    }
    return above != below;
}

// Numbers in no even steps, such as days or wavelengths, that are unlike the rows below in several
// ways: in order where those are not, of another size, whole above fractions, or beside a word
// above names such as M1 and M2.
static bool stands_apart(const Sample *sample, size_t place, Sequence top, Below below)
{
    size_t distant = 0;
    for (size_t i = 0; i < sample->dialect.columns; i++)
        distant += sample->numeric[i] && is_far(sample, place, i, top.years ? 2 : FAR_TIMES);
    if (top.years && top.numbers == 1)
        return distant > 0 && sample->rows[place].words > 0;
    bool named = !sample->numeric[0];
    bool rises = top.one_way && top.step > 0 && top.numbers > 2;
    // A few numbers rise by chance, but seldom from 0 or in growing steps, as days and doses do.
    size_t length = top.numbers + (top.first == 0) + (top.widens && top.fractions == 0);
    bool rises_alone = rises && named && length >= TELLING_RISE && below.rising * 4 < below.rows;
    bool other_name =
        rises && named && below.numbered == below.rows && !ends_in_digit(&sample->rows[place]);
    bool whole = top.fractions == 0 && top.numbers > 1 && below.fractions;
    int signs = rises + rises_alone + other_name + whole + (distant * 2 > top.numbers);
    return signs >= (named || top.numbers > 3 ? 2 : 3) && below.rows >= FEWEST_BELOW;
}

void judge_numbers(Header *header, const Sample *sample, size_t place)
{
    const SampleRow *row = &sample->rows[place];
    Sequence top = sequence_of_row(sample, row);
    bool word_corner =
        sample->numeric[0] && row->values[0].kind == CELL_WORD && top.one_way && top.numbers > 2;
    Below below = look_below(sample, place, top);
    header->found = below.rows > 0 &&
                    (has_heading(sample, place) || has_empty_corner(sample, place) || word_corner);
    if (!header->found && is_series(top) && !below.alike)
        judge_series(header, row, top, below);
    if (!header->found && !header->is_unclear && stands_apart(sample, place, top, below)) {
        header->found = top.one_way && top.numbers >= TELLING_SERIES;
        header->is_unclear = !header->found;
    }
    header->is_numeric =
        header->found || (is_series(top) && place == 0 && sample->numeric_count > 2);
}
