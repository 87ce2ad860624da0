#include "table/guess/header.h"

#include "table/guess/names.h"

#include <math.h>

enum {
    FIRST_YEAR = 1800,
    LAST_YEAR = 2100,
    LONGEST_YEAR_STEP = 25,
    TELLING_SERIES = 10,   // numbers in even steps that are no accident
    SUSPECT_FROM_ZERO = 3, // numbers counting from 0 that may be none
    SUSPECT_FROM_ONE = 5,
    FAR = 4,          // times larger or smaller
    FEWEST_BELOW = 3, // rows, for a first one to be unlike them
};

// Wavelengths and the like are rounded, so their steps differ by up to this share.
static const double step_slack = 0.2;

// What the rows of the usual length have in common.
typedef struct {
    const Sample *sample;
    size_t columns;
    bool *numeric; // for each column
    size_t numeric_count;
} Shape;

// A row's cells in the numeric columns.
typedef struct {
    size_t numbers;
    size_t words;
    size_t fractions;
    bool years;   // every number could be one
    bool one_way; // rising or falling throughout
    bool steady;  // in even steps, up or down
    double first;
    double step;
} Tally;

static bool is_regular(const Sample *sample, const SampleRow *row)
{
    return row->record.count == sample->cells;
}

static Shape find_shape(const Sample *sample)
{
    Shape shape = {.sample = sample,
                   .columns = sample->dialect.columns,
                   .numeric = g_new0(bool, sample->cells)};
    for (size_t column = 0; column < sample->cells; column++) {
        shape.numeric[column] = sample_is_numeric(sample, column);
        shape.numeric_count += shape.numeric[column];
    }
    return shape;
}

static void tally_number(Tally *tally, double number, double previous)
{
    bool whole = number == floor(number);
    tally->fractions += !whole;
    tally->years &= whole && number >= FIRST_YEAR && number <= LAST_YEAR;
    if (tally->numbers == 0)
        tally->first = number;
    if (tally->numbers == 1)
        tally->step = number - previous;
    tally->one_way &= tally->numbers == 0 || (number - previous) * tally->step > 0;
    tally->steady &= tally->numbers == 0 ||
                     fabs(number - previous - tally->step) < step_slack * fabs(tally->step);
    tally->numbers++;
}

static Tally tally_row(const Shape *shape, const SampleRow *row)
{
    Tally tally = {.years = true, .one_way = true, .steady = true};
    double previous = 0;
    for (size_t i = 0; i < MIN(row->record.count, shape->columns); i++) {
        CellValue value = row->values[i];
        tally.words += shape->numeric[i] && value.kind == CELL_WORD;
        if (shape->numeric[i] && cell_is_numeric(value.kind)) {
            tally_number(&tally, value.number, previous);
            previous = value.number;
        }
    }
    return tally;
}

static bool counts_from(Tally tally, double first)
{
    return tally.steady && tally.fractions == 0 && tally.first == first && tally.step == 1;
}

static bool is_years(Tally tally)
{
    return tally.years && tally.one_way && fabs(tally.step) <= LONGEST_YEAR_STEP;
}

// Numbers that could head columns: 0, 1, 2; years; or many even steps, such as wavelengths.
static bool is_series(Tally tally)
{
    return tally.numbers >= 2 &&
           (counts_from(tally, 0) || (counts_from(tally, 1) && tally.numbers > 2) ||
            is_years(tally) || (tally.steady && tally.numbers >= TELLING_SERIES));
}

// Whether a text column's cell is a word such as "country", and no row below repeats it.
static bool has_heading(const Shape *shape, size_t place)
{
    const Sample *sample = shape->sample;
    const SampleRow *row = &sample->rows[place];
    for (size_t column = 0; column < shape->columns; column++) {
        if (shape->numeric[column] || row->values[column].kind != CELL_WORD)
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

// A series is a header only if something sets it apart from the rows below.
static void judge_series(Header *header, const Shape *shape, size_t place)
{
    const Sample *sample = shape->sample;
    const SampleRow *row = &sample->rows[place];
    Tally series = tally_row(shape, row);
    size_t numbers = 0;
    size_t fractions = 0;
    for (size_t i = place + 1; i < sample->count; i++) {
        Tally tally = tally_row(shape, &sample->rows[i]);
        bool same_steps =
            tally.steady && tally.step == series.step && !tally.fractions == !series.fractions;
        bool alike = series.years ? tally.years : i == place + 1 && same_steps;
        if (tally.numbers > 1 && alike)
            return;
        numbers += tally.numbers;
        fractions += tally.fractions;
    }
    if (numbers == 0)
        return;
    Span corner = row->record.cells[0].text;
    bool odd_corner =
        span_length(corner) == 0 || (shape->numeric[0] && row->values[0].kind == CELL_WORD);
    bool bare_count = span_length(corner) == 1 && counts_from(series, series.first);
    bool from_pandas = counts_from(series, 0) &&
                       (series.words > 0 || (bare_count && fractions * 3 >= numbers * 2));
    header->found =
        odd_corner || from_pandas || is_years(series) || series.numbers >= TELLING_SERIES;
    header->is_unclear =
        !header->found && bare_count &&
        series.numbers >= (series.first == 0 ? SUSPECT_FROM_ZERO : SUSPECT_FROM_ONE);
}

// A cell that is empty where every row below has a name.
static bool has_empty_corner(const Shape *shape, size_t place)
{
    const Sample *sample = shape->sample;
    for (size_t i = place; i < sample->count; i++)
        if ((span_length(sample->rows[i].record.cells[0].text) == 0) != (i == place) &&
            i + 1 < sample->count)
            return false;
    return !shape->numeric[0] && span_length(sample->rows[place].record.cells[0].text) == 0;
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

// Numbers in no even steps, such as days or wavelengths, that are unlike the rows below: in order
// where those are not, of another size, or whole above fractions.
static bool stands_apart(const Shape *shape, size_t place, Tally top)
{
    const Sample *sample = shape->sample;
    size_t far = 0;
    for (size_t i = 0; i < shape->columns; i++)
        far += shape->numeric[i] && is_far(sample, place, i, top.years ? 2 : FAR);
    if (top.years && top.numbers == 1)
        return far > 0 && sample->rows[place].words > 0;
    Tally below = {0};
    for (size_t i = place + 1; i < sample->count; i++) {
        Tally tally = tally_row(shape, &sample->rows[i]);
        below.numbers += tally.numbers;
        below.fractions += tally.fractions;
        below.one_way |= tally.one_way;
    }
    bool rises = top.one_way && top.step > 0 && top.numbers > 2;
    bool whole = top.fractions == 0 && top.numbers > 1 && below.fractions * 3 >= below.numbers * 2;
    bool named = !shape->numeric[0];
    int signs = rises + whole + (far * 2 > top.numbers) +
                (rises && named && !below.one_way && top.numbers >= SUSPECT_FROM_ONE);
    return signs >= 2 && (named || top.numbers > 3) && place + FEWEST_BELOW < sample->count;
}

// The first row that looks like data may be a header with numbers for names.
static void judge_numbers(Header *header, const Shape *shape, size_t place)
{
    const SampleRow *row = &shape->sample->rows[place];
    Tally top = tally_row(shape, row);
    bool word_corner =
        shape->numeric[0] && row->values[0].kind == CELL_WORD && top.one_way && top.numbers > 2;
    header->found = place + 1 < shape->sample->count &&
                    (has_heading(shape, place) || has_empty_corner(shape, place) || word_corner);
    if (!header->found && is_series(top))
        judge_series(header, shape, place);
    if (!header->found && !header->is_unclear && stands_apart(shape, place, top)) {
        header->found = top.one_way && top.numbers >= TELLING_SERIES;
        header->is_unclear = !header->found;
    }
    header->is_numeric =
        header->found || (is_series(top) && place == 0 && shape->numeric_count > 2);
}

static bool is_data(const Shape *shape, const SampleRow *row)
{
    Tally tally = tally_row(shape, row);
    return row->record.count >= shape->columns && tally.numbers >= tally.words &&
           tally.numbers * 2 > shape->numeric_count;
}

// Whether the first column could be R's row names: quoted, words, or counting from 1.
static bool starts_with_names(const Shape *shape, size_t first)
{
    const Sample *sample = shape->sample;
    for (size_t i = first; i < sample->count; i++) {
        const SampleRow *row = &sample->rows[i];
        bool counts = row->values[0].number == (double)(i - first + 1) && shape->columns > 2;
        if (!row->record.cells[0].quote && row->values[0].kind != CELL_WORD && !counts)
            return false;
    }
    return true;
}

static bool is_short_header(const Shape *shape, size_t place)
{
    const Record *record = &shape->sample->rows[place].record;
    return record->count + 1 == shape->columns && (record->count > 1 || record->cells[0].quote) &&
           starts_with_names(shape, place + 1);
}

// 0 for a row that is no header, and more the better it fits the columns. One of the wrong length
// still counts, so that the rows below it are refused as ragged.
static size_t header_merit(const Shape *shape, size_t place)
{
    const SampleRow *row = &shape->sample->rows[place];
    Tally tally = tally_row(shape, row);
    size_t used = record_used(&row->record);
    size_t filled = row->words + row->numbers;
    if (is_short_header(shape, place) && (row->words > row->numbers || is_series(tally)))
        return filled + 2;
    if (tally.words <= tally.numbers || (filled == 1 && shape->columns > 2))
        return 0;
    if (row->record.count >= shape->columns && used <= shape->sample->cells)
        return filled + 1;
    return shape->sample->dialect.separator != RUNS_OF_BLANKS && used > 1;
}

static bool is_ruled_line(const SampleRow *row)
{
    g_autofree char *line = span_copy((Span){row->record.start, row->end});
    return !line[strspn(line, "-=+:|,; \t\r\n")] && (strstr(line, "--") || strstr(line, "=="));
}

// Whether a name spans columns, so that the row below must tell them apart.
static bool has_groups(const Record *names)
{
    for (size_t i = 1; i < record_used(names); i++)
        if (span_equal(names->cells[i].text, names->cells[i - 1].text))
            return true;
    return false;
}

// Units, a survey's questions, a second level of names, or the name of pandas' index. One word
// among the numbers of a named row is a mistake in the data.
static bool continues_header(const Shape *shape, const Header *header)
{
    const SampleRow *row = &shape->sample->rows[header->data];
    if (row->record.count < shape->columns)
        return is_ruled_line(row);
    Tally tally = tally_row(shape, row);
    if (tally.numbers > 0)
        return has_groups(&row[-1].record) &&
               (has_empty_corner(shape, header->data) || (tally.numbers > 1 && tally.years));
    bool index_name =
        record_used(&row->record) == 1 && !shape->numeric[0] &&
        (header->data > header->titles + 1 || header->is_numeric || has_groups(&row[-1].record));
    return tally.words > 1 || (tally.words == 1 && row->words == 1 && shape->columns > 1) ||
           index_name || is_ruled_line(row);
}

// Or the start of a ruled line.
static bool has_letter(Span text)
{
    for (const char *at = text.start; at < text.end; at++)
        if (g_ascii_isalpha(*at) || *at & 0x80 || *at == '=' || *at == '*')
            return true;
    return false;
}

// Words that cannot be a row of data with something wrong in it.
static bool is_title(const Shape *shape, const SampleRow *row)
{
    if (row->values[0].kind != CELL_WORD || row->words < row->numbers ||
        !has_letter(row->record.cells[0].text))
        return false;
    if (!is_regular(shape->sample, row))
        return shape->numeric[0] || row->numbers == 0;
    return shape->numeric[0] && shape->columns > 1 && record_used(&row->record) == 1;
}

// Some cell over a numeric column has no letter, as a date has none, or a mistyped number.
static bool resembles_data(const Shape *shape, const SampleRow *row)
{
    for (size_t i = 0; i < MIN(row->record.count, shape->columns); i++) {
        Span text = row->record.cells[i].text;
        if (shape->numeric[i] && span_length(text) > 0 && g_ascii_isdigit(*text.start) &&
            !has_letter(text))
            return true;
    }
    return false;
}

// The best header above the first row of data, or the sample's count.
static size_t find_named_header(const Shape *shape, size_t first_data)
{
    const Sample *sample = shape->sample;
    size_t best = sample->count;
    size_t best_merit = 0;
    for (size_t i = 0; i < first_data; i++) {
        size_t merit = header_merit(shape, i);
        bool after_gap =
            i > 0 && merit > 0 &&
            span_line_number((Span){sample->rows[i - 1].record.start, sample->rows[i].end},
                             sample->rows[i].record.start) > 2;
        if (merit > best_merit || (merit == best_merit && after_gap)) {
            best = i;
            best_merit = merit;
        }
    }
    return best;
}

static void place_header(Header *header, const Shape *shape, size_t headings)
{
    const Sample *sample = shape->sample;
    size_t first_data = 0;
    while (first_data < sample->count && !is_data(shape, &sample->rows[first_data]))
        first_data++;
    size_t named = headings == 0 ? sample->count : find_named_header(shape, first_data);
    if (named < sample->count && header_merit(shape, named) > 1) {
        header->titles = named;
        header->found = true;
        header->is_numeric =
            headings == HEADER_GUESS && resembles_data(shape, &sample->rows[named]);
        return;
    }
    if (headings == HEADER_GUESS && first_data < sample->count) {
        judge_numbers(header, shape, first_data);
        if (header->found || header->is_unclear) {
            header->titles = first_data;
            return;
        }
    }
    while (header->titles < MIN(named, first_data) &&
           is_title(shape, &sample->rows[header->titles]))
        header->titles++;
    header->found = (headings > 0 && headings != HEADER_GUESS) ||
                    (header->titles == named && named < sample->count);
}

// word2vec starts with the number of rows, and the length of each one's vector.
static bool starts_with_size(const Sample *sample)
{
    const SampleRow *top = sample->rows;
    return sample->cells > 2 && record_used(&top->record) == 2 &&
           top->record.count < sample->cells && top->numbers == 2 &&
           top->values[1].number == (double)sample->dialect.columns - 1 &&
           !sample_is_numeric(sample, 0);
}

Header header_find(const Sample *sample, size_t headings)
{
    if ((headings == 0 || headings == HEADER_GUESS) && starts_with_size(sample))
        return (Header){.titles = 1, .data = 1};
    Shape shape = find_shape(sample);
    Header header = {0};
    place_header(&header, &shape, headings);
    header.titles = MIN(header.titles, sample->count - 1);
    header.data = header.titles + header.found;
    header.is_short = header.found && is_short_header(&shape, header.titles);
    while (header.found && header.data + 1 < sample->count && continues_header(&shape, &header))
        header.data++;
    if (header.found && headings != HEADER_GUESS)
        header.data =
            MIN(MAX(header.data, headings + (header.titles < headings ? 0 : header.titles)),
                sample->count);
    g_free(shape.numeric);
    return header;
}
