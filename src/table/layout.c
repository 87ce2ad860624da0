#include "table/layout.h"

#include "table/footer.h"
#include "table/header.h"
#include "table/sparse.h"
#include "util/text.h"

static bool parse_header_rule(const char *option, HeaderRule *rule, GError **error)
{
    *rule = !option ? HEADER_GUESS : strcmp(option, "yes") == 0 ? HEADER_YES : HEADER_NO;
    return *rule != HEADER_NO || strcmp(option, "no") == 0 ||
           fail_as(error, ERROR_USAGE, "--header takes yes or no, not %s",
                   span_excerpt(span_of(option)).text);
}

static void name_columns(Survey *survey, const Record *names, size_t first)
{
    survey->has_header = true;
    for (size_t i = first; i < MIN(survey->count, first + names->count); i++)
        survey->columns[i].name = cell_copy(names->cells[i - first]);
}

// A header can look like a comment: "# x,y,z" from NumPy, or a first column called "#".
static void name_columns_from_comment(Survey *survey, const Sample *sample)
{
    Span line = {sample->last_comment, sample->rows[0].record.start};
    if (!line.start || sample->dialect.separator == RUNS_OF_BLANKS || survey->count < 2)
        return;
    g_auto(Record) names = {0};
    record_take_cells(&names, &sample->dialect, &line);
    if (record_used(&names) != survey->count)
        return;
    for (size_t i = 1; i < survey->count; i++)
        if (cell_is_numeric(cell_read(names.cells[i].text, DECIMAL_EITHER).kind))
            return;
    Span *first = &names.cells[0].text;
    if (span_length(*first) > 1)
        *first = span_trim((Span){first->start + 1, first->end});
    name_columns(survey, &names, 0);
}

static void find_doubled_row(Layout *layout, Reading *reading, const Record *first)
{
    size_t count = layout->columns;
    if (first->count != count + 1 || span_length(first->cells[count].text) == 0 ||
        !span_equal(first->cells[count].text, first->cells[count - 1].text))
        return;
    layout->doubled_row = first->start;
    reading_notice(reading, "line %zu has its last cell twice, and the second is ignored",
                   reading_line(reading, first->start));
}

const char *layout_last_line(const Dialect *dialect, Span text)
{
    const char *at = text.end;
    while (at > text.start && (g_ascii_isspace(at[-1]) || at[-1] == dialect->separator))
        at--;
    while (at > text.start && !is_line_end(at[-1]))
        at--;
    return at;
}

// Under one word, 1,5 and 2,25 are as likely one column as two.
static bool may_be_one_column(const Sample *sample, const Header *header)
{
    if (sample->dialect.separator != ',' || sample->cells != 2 || header->found ||
        header->titles != 1)
        return false;
    for (size_t i = header->data; i < sample->count; i++) {
        Span line = {sample->rows[i].record.start, sample->rows[i].end};
        if (cell_read(span_take_line(&line), DECIMAL_COMMA).kind != CELL_NUMBER)
            return false;
    }
    return true;
}

static void report_header(Reading *reading, const Sample *sample, const Header *header)
{
    size_t line = reading_line(reading, sample->rows[header->titles].record.start);
    if (header->titles > 0)
        reading_notice(reading, "the table starts at line %zu; the text above it is skipped", line);
    if (header->is_numeric && header->found)
        reading_notice(reading, "line %zu is taken for the header (--header no if it is data)",
                       line);
    if (header->is_numeric && !header->found)
        reading_notice(reading, "line %zu is read as data (--header yes if it names the columns)",
                       line);
    if (header->has_units)
        reading_notice(reading, "line %zu holds units or a rule and is skipped",
                       reading_line(reading, sample->rows[header->data - 1].record.start));
}

// A spreadsheet that expected semicolons puts each line of commas in one cell, and saves it so.
static bool has_quoted_lines(const Sample *sample)
{
    const SampleRow *top = sample->rows;
    if (sample->cells > 1 || top->record.count > 1 || !top->record.cells[0].quote ||
        top->words == 0)
        return false;
    g_autofree char *text = span_copy(top->record.cells[0].text);
    return strchr(text, ',') && !strstr(text, ", ");
}

static bool refuse_wordy(const Reading *reading, const SampleRow *row, GError **error)
{
    Span rest = {row->record.start, row->end};
    return fail(error,
                "there are no numbers to cluster: line %zu is %s; remove any units from the cells, "
                "or give --separator",
                reading_line(reading, row->record.start), span_excerpt(span_take_line(&rest)).text);
}

// Points typed as (1, 2, 3), or rows as 1 2 3; would lose their outer columns as text.
static bool ends_in_punctuation(const SampleRow *row, Decimal decimal)
{
    Span cell = row->record.cells[record_used(&row->record) - 1].text;
    Span number = cell;
    while (number.end > number.start && number.end[-1] && strchr(")]}; ", number.end[-1]))
        number.end--;
    return number.end < cell.end && cell_read(number, decimal).kind == CELL_NUMBER;
}

static bool check_reading_is_clear(const Reading *reading, const Sample *sample,
                                   const Header *header, GError **error)
{
    if (!reading->options->separator && may_be_one_column(sample, header))
        return fail(error, "this is either two columns or one with decimal commas; give "
                           "--separator comma or --decimal comma");
    if (header->is_unclear)
        return fail(error,
                    "line %zu could name the columns or be data; give --header yes or --header no",
                    reading_line(reading, sample->rows[header->titles].record.start));
    const SampleRow *middle = &sample->rows[sample->count / 2];
    return reading->options->id || !ends_in_punctuation(middle, sample->dialect.decimal) ||
           fail(error,
                "line %zu ends in a bracket or a semicolon; remove those from around the rows",
                reading_line(reading, middle->record.start));
}

bool layout_find(Layout *layout, Reading *reading, Survey *survey, GError **error)
{
    HeaderRule rule;
    if (!parse_header_rule(reading->options->header, &rule, error))
        return false;
    g_autoptr(Sample) sample = sample_take(layout->body, layout->dialect);
    if (sample->count == 0)
        return fail(error, "there are no rows of data");
    if (!reading->options->decimal && has_quoted_lines(sample))
        return fail(error, "each line is one cell in quotes; remove the quotes around the lines");
    if (sample->cells == 0)
        return refuse_wordy(reading, &sample->rows[sample->count - 1], error);

    Header header = header_find(sample, rule);
    if (!check_reading_is_clear(reading, sample, &header, error))
        return false;
    const Record *top = &sample->rows[header.titles].record;
    layout->columns = header.columns;
    if (header.found && !header.is_short)
        layout->columns = MAX(record_used(top), MIN(top->count, header.columns));
    if (!reading_check_size(1, layout->columns, error))
        return false;

    survey_init(survey, layout->columns);
    report_header(reading, sample, &header);
    layout->body.start = header.found ? sample->rows[header.data - 1].end : top->start;
    if (header.found)
        name_columns(survey, top, header.is_short);
    else if (rule != HEADER_NO && header.titles == 0)
        name_columns_from_comment(survey, sample);
    if (!survey->has_header)
        find_doubled_row(layout, reading, top);
    layout->dialect.named_rows =
        header.data < sample->count && sample->rows[header.data].values[0].kind == CELL_WORD;
    footer_remove(layout, reading, sample);
    return true;
}

bool layout_fit_record(const Layout *layout, Record *record)
{
    if (layout->absent && span_starts_with(record->cells[0].text, "{"))
        return sparse_expand(layout, record);
    if (record->start == layout->doubled_row)
        return true;
    size_t used = record_used(record);
    if (used <= layout->columns || layout->dialect.separator != '\t')
        return used <= layout->columns && record->count >= layout->columns;

    // Columns lined up by hand have a second tab after a short cell.
    size_t filled = 0;
    for (size_t i = 0; i < used; i++)
        filled += span_length(record->cells[i].text) > 0;
    if (filled != layout->columns)
        return false;
    record->count = 0;
    for (size_t i = 0; i < used; i++)
        if (span_length(record->cells[i].text) > 0)
            record->cells[record->count++] = record->cells[i];
    return true;
}

bool layout_refuse_ragged(const Layout *layout, const Reading *reading, const Record *record,
                          GError **error)
{
    size_t columns = layout->columns;
    if (layout->absent)
        return fail(error,
                    "line %zu: a sparse row is {index value, ...}, with indices that rise from 0 "
                    "to at most %zu",
                    reading_line(reading, record->start), columns - 1);
    size_t count = record->count < columns ? record->count : record_used(record);
    return fail(error,
                "line %zu, column %zu: the row has %zu cell%s where the table has %zu; correct "
                "it, start it with # if it is a note, or check --separator and --decimal",
                reading_line(reading, record->start), MIN(count, columns) + 1, count,
                text_plural(count), columns);
}
