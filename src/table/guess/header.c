#include "table/guess/header.h"

#include "table/guess/series.h"

static bool is_data(const Sample *sample, const SampleRow *row)
{
    Sequence sequence = sequence_of_row(sample, row);
    return row->record.count >= sample->dialect.columns && sequence.numbers >= sequence.words &&
           sequence.numbers * 2 > sample->numeric_count;
}

// Whether the first column could be R's row names: quoted, words, or counting from 1.
static bool starts_with_names(const Sample *sample, size_t first)
{
    for (size_t i = first; i < sample->count; i++) {
        const SampleRow *row = &sample->rows[i];
        bool counts =
            row->values[0].number == (double)(i - first + 1) && sample->dialect.columns > 2;
        if (!row->record.cells[0].quote && row->values[0].kind != CELL_WORD && !counts)
            return false;
    }
    return true;
}

static bool is_short_header(const Sample *sample, size_t place)
{
    const Record *record = &sample->rows[place].record;
    return record->count + 1 == sample->dialect.columns &&
           (record->count > 1 || record->cells[0].quote) && starts_with_names(sample, place + 1);
}

// 0 for a row that is no header, and more the better it fits the columns. One of the wrong length
// still counts, so that the rows below it are refused as ragged.
static size_t header_merit(const Sample *sample, size_t place)
{
    const SampleRow *row = &sample->rows[place];
    Sequence sequence = sequence_of_row(sample, row);
    size_t used = record_used(&row->record);
    size_t filled = row->words + row->numbers;
    if (is_short_header(sample, place) && (row->words > row->numbers || is_series(sequence)))
        return filled + 2;
    if (sequence.words <= sequence.numbers || (filled == 1 && sample->dialect.columns > 2))
        return 0;
    if (row->record.count >= sample->dialect.columns && used <= sample->cells)
        return filled + 1;
    return sample->dialect.separator != RUNS_OF_BLANKS && used > 1;
}

static bool is_ruled_line(const SampleRow *row)
{
    g_autofree char *line = span_copy((Span){row->record.start, row->end});
    return !line[strspn(line, "-=+:|,; \t\r\n")] &&
           (strchr(line, '-') != strrchr(line, '-') || strstr(line, "=="));
}

// Whether a name spans columns, so that the row below must tell them apart.
static bool has_groups(const Record *names)
{
    for (size_t i = 1; i < record_used(names); i++)
        if (span_equal(names->cells[i].text, names->cells[i - 1].text) ||
            span_length(names->cells[i].text) == 0)
            return true;
    return false;
}

// Whether the next row holds units, a survey's questions, a second level of names, or the name of
// pandas' index. A named row with one word among its numbers is data with a mistake in it.
static bool continues_header(const Sample *sample, const Header *header)
{
    const SampleRow *row = &sample->rows[header->data];
    if (row->record.count < sample->dialect.columns)
        return is_ruled_line(row);
    Sequence sequence = sequence_of_row(sample, row);
    if (sequence.numbers > 0)
        return has_groups(&row[-1].record) &&
               (has_empty_corner(sample, header->data) || (sequence.numbers > 1 && sequence.years));
    const Record *names = &sample->rows[header->titles].record;
    size_t used = record_used(&row->record);
    bool has_levels = header->data > header->titles + 1 || header->titles > 0 || header->is_numeric;
    bool index_name = has_levels && row->words == used && used < sample->dialect.columns &&
                      (header->is_numeric ? used == 1 : span_length(names->cells[0].text) == 0);
    return sequence.words > 1 ||
           (sequence.words == 1 && row->words == 1 && sample->dialect.columns > 1) || index_name ||
           is_ruled_line(row);
}

// The = and * of a ruled line count as letters.
static bool has_letter(Span text)
{
    for (const char *at = text.start; at < text.end; at++)
        if (g_ascii_isalpha(*at) || *at & 0x80 || *at == '=' || *at == '*')
            return true;
    return false;
}

// Whether the row is words that could not be a row of data with a mistake in it.
static bool is_title(const Sample *sample, const SampleRow *row)
{
    if (row->values[0].kind != CELL_WORD || row->words < row->numbers ||
        !has_letter(row->record.cells[0].text))
        return false;
    if (row->record.count != sample->cells)
        return sample->numeric[0] || row->numbers == 0;
    return sample->numeric[0] && sample->dialect.columns > 1 && record_used(&row->record) == 1;
}

// Whether some cell over a numeric column has digits and no letter, as a date or a mistyped
// number does.
static bool resembles_data(const Sample *sample, const SampleRow *row)
{
    for (size_t i = 0; i < MIN(row->record.count, sample->dialect.columns); i++) {
        Span text = row->record.cells[i].text;
        if (sample->numeric[i] && span_length(text) > 0 && g_ascii_isdigit(*text.start) &&
            !has_letter(text))
            return true;
    }
    return false;
}

// The best header above the first row of data, or the sample's count.
static size_t find_named_header(const Sample *sample, size_t first_data)
{
    size_t best = sample->count;
    size_t best_merit = 0;
    for (size_t i = 0; i < first_data; i++) {
        size_t merit = header_merit(sample, i);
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

static void place_header(Header *header, const Sample *sample, size_t headings)
{
    size_t first_data = 0;
    while (first_data < sample->count && !is_data(sample, &sample->rows[first_data]))
        first_data++;
    size_t named = headings == 0 ? sample->count : find_named_header(sample, first_data);
    if (named < sample->count && header_merit(sample, named) > 1) {
        header->titles = named;
        header->found = true;
        header->is_numeric =
            headings == HEADER_GUESS && resembles_data(sample, &sample->rows[named]);
        return;
    }
    if (headings == HEADER_GUESS && first_data < sample->count)
        judge_numbers(header, sample, first_data);
    if (header->found || header->is_unclear) {
        header->titles = first_data;
        return;
    }
    while (header->titles < MIN(named, first_data) &&
           is_title(sample, &sample->rows[header->titles]))
        header->titles++;
    header->found = (headings > 0 && headings != HEADER_GUESS) ||
                    (header->titles == named && named < sample->count);
}

// word2vec and scikit-learn start with the number of rows, and the number of features in each.
static bool starts_with_size(const Sample *sample)
{
    const SampleRow *top = sample->rows;
    return sample->count > 1 && sample->cells > 2 && top->numbers == 2 && top->record.count > 1 &&
           top->values[0].number >= (double)sample->count - 1 &&
           (top->values[1].number == (double)sample->dialect.columns - 1 ||
            (top->record.count == 2 && !sample->numeric[0])) &&
           top[1].numbers + 1 >= sample->dialect.columns &&
           top[1].numbers > (top->record.count < sample->cells ? 1 : 2);
}

Header header_find(const Sample *sample, size_t headings)
{
    if ((headings == 0 || headings == HEADER_GUESS) && starts_with_size(sample))
        return (Header){.titles = 1, .data = 1};
    Header header = {0};
    place_header(&header, sample, headings);
    header.titles = MIN(header.titles, sample->count - 1);
    header.data = header.titles + header.found;
    header.is_short = header.found && is_short_header(sample, header.titles);
    while (header.found && header.data + 1 < sample->count && continues_header(sample, &header))
        header.data++;
    if (header.found && headings != HEADER_GUESS)
        header.data =
            MIN(MAX(header.data, headings + (header.titles < headings ? 0 : header.titles)),
                sample->count);
    return header;
}
