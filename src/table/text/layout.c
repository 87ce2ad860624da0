#include "table/text/layout.h"

#include "table/guess/guess.h"
#include "util/text.h"

enum { MOST_HEADINGS = 100, MOST_ENDINGS = 20, SEARCHED_BYTES = 1 << 20 };

static bool parse_headings(const char *option, size_t *headings, GError **error)
{
    *headings = !option ? HEADER_GUESS : strcmp(option, "yes") == 0;
    if (!option || strcmp(option, "yes") == 0 || strcmp(option, "no") == 0)
        return true;
    return (name_as_number(option, headings) && *headings <= MOST_HEADINGS) ||
           fail_as(error, ERROR_USAGE,
                   "--header takes yes, no or a number of rows up to %d, not %s", MOST_HEADINGS,
                   excerpt_of(option).text);
}

static ShortText spell_headings(size_t count)
{
    return count > 1 ? text_count(count) : text_short("%s", count == 1 ? "yes" : "no");
}

// A wanted name shows that there is a header, however much it looks like data.
static bool shows_wanted_name(const Sample *sample, const TableOptions *options)
{
    const Record *top = &sample->rows[0].record;
    for (size_t i = 0; options->wanted_count > 0 && i < top->count; i++)
        if (span_equal(top->cells[i].text, span_of(options->wanted[0].column)))
            return true;
    return false;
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

// The remedy lists the other endings near the top of the table too.
bool layout_refuse_ending(const Reading *reading, Span cell, GError **error)
{
    g_autoptr(GPtrArray) endings = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(endings, span_copy(cell_ending(cell)));
    g_auto(Record) record = {0};
    for (Span rest = reading->body;
         rest.start < rest.end && rest.start - reading->body.start < SEARCHED_BYTES;) {
        record_take(&record, &reading->dialect, &rest);
        for (size_t i = 0; i < record.count && endings->len < MOST_ENDINGS; i++) {
            Span ending = cell_ending(record.cells[i].text);
            g_autofree char *text = ending.start ? span_copy(ending) : NULL;
            if (text && !g_ptr_array_find_with_equal_func(endings, text, g_str_equal, NULL))
                g_ptr_array_add(endings, g_steal_pointer(&text));
        }
    }
    g_ptr_array_add(endings, NULL);
    g_autofree char *list = g_strjoinv(",", (char **)endings->pdata);
    return fail(error, "has letters after its number; give --strip %s to ignore such endings",
                list) ||
           fail_offering(error, "strip", list);
}

static bool refuse_wordy(const Reading *reading, const SampleRow *row, GError **error)
{
    size_t line = reading_line(reading, row->record.start);
    for (const Cell *cell = row->record.cells; cell < row->record.cells + row->record.count;
         cell++) {
        if (cell_ending(cell->text).start) {
            layout_refuse_ending(reading, cell->text, error);
            g_prefix_error(error, "line %zu: %s ", line, span_excerpt(cell->text).text);
            return false;
        }
    }
    Span rest = {row->record.start, row->end};
    return fail(error,
                "there are no numbers to cluster: line %zu is %s; give --separator, or name "
                "columns of words with -f",
                line, span_excerpt(span_take_line(&rest)).text) ||
           (row->record.count > 1 && fail_offering(error, "features", "*"));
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
    if (!reading->options->separator && !sample->dialect.converted &&
        may_be_one_column(sample, header))
        return fail(error, "this is either two columns or one with decimal commas; give "
                           "--separator comma or --decimal comma") ||
               fail_offering(error, "separator", "comma") ||
               fail_offering(error, "decimal", "comma");
    if (header->is_doubtful) {
        size_t count = header->data - header->titles;
        ShortText with = spell_headings(count);
        ShortText without = spell_headings(count - 1);
        return fail(error,
                    "line %zu could name the columns or be data; give --header %s or --header %s",
                    reading_line(reading, sample->rows[header->data - 1].record.start), with.text,
                    without.text) ||
               fail_offering(error, "header", with.text) ||
               fail_offering(error, "header", without.text);
    }
    const SampleRow *middle = &sample->rows[sample->count / 2];
    return reading->options->id || !ends_in_punctuation(middle, sample->dialect.decimal) ||
           fail(error,
                "line %zu ends in a bracket or a semicolon; remove those from around the rows",
                reading_line(reading, middle->record.start));
}

bool layout_find(Reading *reading, GError **error)
{
    const TableOptions *options = reading->options;
    size_t headings;
    if (!parse_headings(options->header, &headings, error))
        return false;
    g_autoptr(Sample) sample = sample_take(reading->body, reading->dialect);
    if (sample->count == 0)
        return fail(error, "there are no rows of data");
    if (!options->decimal && has_quoted_lines(sample))
        return fail(error, "each line is one cell in quotes; remove the quotes around the lines");
    bool wordy = sample->numeric_count == 0;
    if (wordy && !options->words_wanted && options->wanted_count == 0)
        return refuse_wordy(reading, &sample->rows[sample->count - 1], error);

    if (headings == HEADER_GUESS && (wordy || shows_wanted_name(sample, options)))
        headings = 1;
    Header header = header_find(sample, headings);
    if (!check_reading_is_clear(reading, sample, &header, error) ||
        !headings_read(reading, sample, &header, error))
        return false;
    if (header.is_numeric)
        reading_notice(reading, "line %zu is taken for the header (--header no if it is data)",
                       reading_line(reading, reading->names));
    if (header.data > header.titles + 1)
        reading_notice(reading, "the headings go on to line %zu, and the rows start below it",
                       reading_line(reading, sample->rows[header.data - 1].record.start));
    return wordy || totals_remove(reading, sample, error);
}

bool layout_refuse_ragged(const Reading *reading, const Record *record, GError **error)
{
    size_t columns = reading->dialect.columns;
    size_t count = record->count < columns ? record->count : record_used(record);
    return fail(error,
                "line %zu, column %zu: the row has %s where the table has %zu; correct "
                "it, leave it out with --rows, or check --separator and --decimal",
                reading_line(reading, record->start), MIN(count, columns) + 1,
                text_counted(count, "cell").text, columns);
}
