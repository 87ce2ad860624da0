#include "table/header.h"

#include "table/names.h"

#include <math.h>

enum {
    FIRST_YEAR = 1800,
    LAST_YEAR = 2100,
    LONGEST_YEAR_STEP = 25,
    TELLING_SERIES = 10,   // numbers in even steps that are no accident
    SUSPECT_FROM_ZERO = 3, // numbers counting from 0 that may be none
    SUSPECT_FROM_ONE = 5,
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
    Shape shape = {.sample = sample, .numeric = g_new0(bool, sample->cells)};
    for (size_t column = 0; column < sample->cells; column++) {
        size_t numbers = 0;
        size_t words = 0;
        for (const SampleRow *row = sample->rows; row < sample->rows + sample->count; row++) {
            if (!is_regular(sample, row))
                continue;
            numbers += cell_is_numeric(row->values[column].kind);
            words += row->values[column].kind == CELL_WORD && row->numbers > 0;
            if (row->numbers > 0 && span_length(row->record.cells[column].text) > 0)
                shape.columns = column + 1;
        }
        shape.numeric[column] = numbers > 0 && numbers >= words;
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

// A word and a year, above numbers that are all far smaller or far larger.
static bool is_lone_year(const Shape *shape, size_t place)
{
    const Sample *sample = shape->sample;
    Tally year = tally_row(shape, &sample->rows[place]);
    bool above = true;
    bool below = true;
    for (size_t i = place + 1; i < sample->count; i++) {
        Tally tally = tally_row(shape, &sample->rows[i]);
        above &= tally.numbers == 0 || year.first > 2 * tally.first;
        below &= tally.numbers == 0 || 2 * year.first < tally.first;
    }
    return year.years && year.numbers == 1 && sample->rows[place].words > 0 && above != below;
}

// The first row that looks like data may be a header with numbers for names.
static void judge_numbers(Header *header, const Shape *shape, size_t place)
{
    bool series = is_series(tally_row(shape, &shape->sample->rows[place]));
    header->found = place + 1 < shape->sample->count && has_heading(shape, place);
    if (!header->found && series)
        judge_series(header, shape, place);
    else if (!header->found)
        header->is_unclear = is_lone_year(shape, place);
    header->is_numeric = header->found || (series && place == 0 && shape->numeric_count > 2);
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

static bool is_units_row(const Shape *shape, const SampleRow *row)
{
    static const char *const unit =
        "^(-|[[(].*[])]|.*[/"
        "%°²³µ$€£].*|[kcmnu]?[mgsl]|k?hz|k?pa|hpa|mmhg|k[wj]|kcal|pp[mb]|[ckfvw]|"
        "in|ft|lbs?|oz|mph|min|h|hours?|days?|years?|yrs?|deg|count|units?|usd|eur|gbp)$";
    if (row->numbers > 0 || tally_row(shape, row).words == 0)
        return false;
    g_autoptr(GRegex) regex = g_regex_new(unit, G_REGEX_CASELESS, 0, NULL);
    size_t units = 0;
    for (size_t i = 0; i < row->record.count; i++) {
        g_autofree char *text = span_copy(row->record.cells[i].text);
        units += row->values[i].kind == CELL_WORD && g_regex_match(regex, text, 0, NULL);
    }
    return units * 2 >= row->words;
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

static void place_header(Header *header, const Shape *shape, HeaderRule rule)
{
    const Sample *sample = shape->sample;
    size_t first_data = 0;
    while (first_data < sample->count && !is_data(shape, &sample->rows[first_data]))
        first_data++;
    size_t named = rule == HEADER_NO ? sample->count : find_named_header(shape, first_data);
    if (named < sample->count && header_merit(shape, named) > 1) {
        header->titles = named;
        header->found = true;
        header->is_numeric = rule == HEADER_GUESS && resembles_data(shape, &sample->rows[named]);
        return;
    }
    if (rule == HEADER_GUESS && first_data < sample->count) {
        judge_numbers(header, shape, first_data);
        if (header->found || header->is_unclear) {
            header->titles = first_data;
            return;
        }
    }
    while (header->titles < MIN(named, first_data) &&
           is_title(shape, &sample->rows[header->titles]))
        header->titles++;
    header->found = rule == HEADER_YES || (header->titles == named && named < sample->count);
}

Header header_find(const Sample *sample, HeaderRule rule)
{
    Shape shape = find_shape(sample);
    Header header = {.columns = shape.columns};
    place_header(&header, &shape, rule);
    header.titles = MIN(header.titles, sample->count - 1);
    header.data = header.titles + header.found;
    header.is_short = header.found && is_short_header(&shape, header.titles);
    header.has_units = header.found && header.data + 1 < sample->count &&
                       (is_ruled_line(&sample->rows[header.data]) ||
                        is_units_row(&shape, &sample->rows[header.data]));
    header.data += header.has_units;
    g_free(shape.numeric);
    return header;
}
