// Tells titles and rows of headings from the data below them.
#include "table/guess/guess.h"

// Whether a name spans columns, so that the row below must tell them apart.
static bool has_groups(const Record *names)
{
    for (size_t i = 1; i < record_used(names); i++)
        if (span_equal(names->cells[i].text, names->cells[i - 1].text) ||
            span_length(names->cells[i].text) == 0)
            return true;
    return false;
}

static bool holds_years(const SampleRow *row)
{
    size_t years = 0;
    for (size_t i = 0; i < row->record.count; i++)
        years += is_year(row->values[i].number);
    return years > 1 && years == row->numbers;
}

// Years that span columns of words are only the upper level of their names.
static bool is_data(const Sample *sample, const SampleRow *row)
{
    if (row + 1 < sample->rows + sample->count && row[1].misfits > row[1].fits &&
        holds_years(row) && has_groups(&row->record))
        return false;
    return row->record.count >= sample->dialect.columns && row->fits >= row->misfits &&
           row->fits * 2 > sample->numeric_count;
}

// R writes no heading over the rows' names, which are quoted, or words, or count from 1.
static bool is_short_header(const Sample *sample, size_t place)
{
    const Record *record = &sample->rows[place].record;
    bool is_short = record->count + 1 == sample->dialect.columns &&
                    (record->count > 1 || record->cells[0].quote);
    for (size_t i = place + 1; is_short && i < sample->count; i++) {
        const SampleRow *row = &sample->rows[i];
        is_short = row->record.cells[0].quote || row->values[0].kind == CELL_WORD ||
                   (row->values[0].number == (double)(i - place) && record->count > 1);
    }
    return is_short;
}

// 0 for a row that is no header, and more the better it fits the columns. One of the wrong length
// still counts, so that the rows below it are refused as ragged.
static size_t header_merit(const Sample *sample, size_t place)
{
    const SampleRow *row = &sample->rows[place];
    size_t used = record_used(&row->record);
    size_t filled = row->words + row->numbers;
    bool quoted = row->record.cells[0].quote;
    if (is_short_header(sample, place) &&
        (row->words > row->numbers || quoted || is_year(row->values[0].number)))
        return filled + 2;
    if ((row->misfits <= row->fits && sample->numeric_count > 0) ||
        (filled == 1 && sample->dialect.columns > 2))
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

// Whether the next row holds units, a survey's questions, a second level of names, or the name of
// pandas' index. A named row with one word among its numbers is data with a mistake in it.
static LineVerdict judge_next_row(const Sample *sample, const Header *header)
{
    const SampleRow *row = &sample->rows[header->data];
    if (is_ruled_line(row))
        return LINE_NOT_DATA;
    if (row->record.count < sample->dialect.columns)
        return LINE_DATA;
    if (row->fits > 0) {
        if (has_groups(&row[-1].record) && holds_years(row))
            return LINE_NOT_DATA;
        bool may_head = header->is_numeric || has_groups(&row[-1].record) ||
                        record_used(&row[-1].record) + header->is_short < sample->dialect.columns;
        return may_head ? series_judge(sample, header->data) : LINE_DATA;
    }
    size_t used = record_used(&row->record);
    for (size_t i = 0; i < MIN(used, sample->cells); i++)
        if (sample->numeric[i] && cell_ending(row->record.cells[i].text).start)
            return LINE_DATA;
    const Record *names = &sample->rows[header->titles].record;
    bool has_levels = header->data > header->titles + 1 || header->titles > 0 || header->is_numeric;
    bool index_name = has_levels && row->words == used && used < sample->dialect.columns &&
                      (header->is_numeric ? used == 1 : span_length(names->cells[0].text) == 0);
    bool unit = row->misfits == 1 && row->words == 1 && sample->dialect.columns > 1;
    return row->misfits > 1 || unit || index_name ? LINE_NOT_DATA : LINE_DATA;
}

// Whether the row is words that could not be a row of data with a mistake in it.
static bool is_title(const Sample *sample, const SampleRow *row)
{
    // The = and * of a ruled line count as letters.
    g_autofree char *text = span_copy(row->record.cells[0].text);
    if (row->values[0].kind != CELL_WORD || row->words < row->numbers ||
        !g_regex_match_simple("[\\pL=*]", text, 0, 0))
        return false;
    if (row->record.count != sample->cells)
        return sample->numeric[0] || row->numbers == 0;
    return sample->numeric[0] && sample->dialect.columns > 1 && record_used(&row->record) == 1;
}

// The best header above the first row of data, or that row. Of two as good, one after an empty
// line.
static size_t find_named_header(const Sample *sample, size_t first_data)
{
    size_t best = first_data;
    for (size_t i = 0, best_merit = 0; i < first_data; i++) {
        const SampleRow *row = &sample->rows[i];
        size_t merit = header_merit(sample, i);
        if (merit > best_merit ||
            (merit > 0 && merit == best_merit && sample->numeric_count > 0 &&
             span_line_number((Span){row[-1].record.start, row->end}, row->record.start) > 2)) {
            best = i;
            best_merit = merit;
        }
    }
    return best;
}

static Header place_header(const Sample *sample, size_t headings)
{
    size_t first_data = 0;
    while (first_data < sample->count && !is_data(sample, &sample->rows[first_data]))
        first_data++;
    size_t named = headings == 0 ? first_data : find_named_header(sample, first_data);
    if (named < first_data && header_merit(sample, named) > 1) {
        Span last =
            sample->rows[named].record.cells[record_used(&sample->rows[named].record) - 1].text;
        return (Header){.titles = named,
                        .found = true,
                        .is_numeric = headings == HEADER_GUESS && g_ascii_isdigit(*last.start)};
    }
    LineVerdict verdict = headings == HEADER_GUESS && first_data < sample->count
                              ? series_judge(sample, first_data)
                              : LINE_DATA;
    if (verdict != LINE_DATA)
        return (Header){.titles = first_data,
                        .found = true,
                        .is_numeric = true,
                        .is_doubtful = verdict == LINE_IN_DOUBT};
    size_t titles = 0;
    while (titles < MIN(named, sample->count - 1) && is_title(sample, &sample->rows[titles]))
        titles++;
    return (Header){.titles = titles,
                    .found = (headings > 0 && headings != HEADER_GUESS) ||
                             (titles == named && named < first_data)};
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
    Header header = place_header(sample, headings);
    header.data = header.titles + header.found;
    header.is_ruled_out = headings == 0;
    header.is_short = header.found && is_short_header(sample, header.titles);
    for (; header.found && header.data + 1 < sample->count; header.data++) {
        LineVerdict verdict = judge_next_row(sample, &header);
        if (verdict == LINE_DATA || (verdict == LINE_IN_DOUBT && headings != HEADER_GUESS))
            break;
        header.is_doubtful = verdict == LINE_IN_DOUBT;
    }
    if (header.found && headings != HEADER_GUESS)
        header.data =
            MIN(MAX(header.data, headings + (header.titles < headings ? 0 : header.titles)),
                sample->count);
    return header;
}
