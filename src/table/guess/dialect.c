#include "table/guess/guess.h"

#include <math.h>

// Among equally good readings, the earlier wins. Runs of blanks come last.
static const struct {
    char character;
    const char *name;
} separators[] = {
    {'\t', "tab"}, {';', "semicolon"}, {'|', "bar"}, {',', "comma"}, {RUNS_OF_BLANKS, "space"},
};

// How well a separator explains the first rows.
typedef struct {
    char separator;
    bool splits;
    size_t digits;  // inside numbers
    size_t regular; // rows of the usual length
    size_t words;   // in those rows
} Split;

static size_t count_digits(Span text)
{
    size_t digits = 0;
    for (const char *at = text.start; at < text.end; at++)
        digits += *at >= '0' && *at <= '9';
    return digits;
}

static Split try_separator(Span text, char separator, char **endings)
{
    g_autoptr(Sample) sample =
        sample_take(text, (Dialect){.separator = separator, .endings = endings});
    Split split = {.separator = separator, .splits = sample->cells > 1};
    for (const SampleRow *row = sample->rows; row < sample->rows + sample->count; row++) {
        bool regular = row->record.count == sample->cells;
        split.regular += regular;
        split.words += regular ? row->words : 0;
        for (size_t i = 0; i < row->record.count; i++)
            if (cell_is_numeric(row->values[i].kind))
                split.digits += count_digits(row->record.cells[i].text);
    }
    return split;
}

static bool is_better(Split split, Split best, bool prefer_one_column)
{
    if (split.digits <= best.digits)
        return split.digits == best.digits && split.splits && !best.splits && !prefer_one_column;
    // Splitting at blanks also finds the numbers inside names and sentences.
    if (split.separator == RUNS_OF_BLANKS && best.splits)
        return split.regular > best.regular ||
               (split.regular == best.regular && split.words < best.words);
    return true;
}

static char guess_separator(Span text, const Dialect *dialect)
{
    Split best = try_separator(text, separators[0].character, dialect->endings);
    for (size_t i = 1; i < G_N_ELEMENTS(separators); i++) {
        Split split = try_separator(text, separators[i].character, dialect->endings);
        if (is_better(split, best, dialect->decimal == DECIMAL_COMMA && split.separator == ','))
            best = split;
    }
    return best.separator;
}

// NUL if it names none.
static char separator_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++)
        if (g_ascii_strcasecmp(name, separators[i].name) == 0)
            return separators[i].character;
    if (strlen(name) == 1 && (is_blank(*name) || g_ascii_ispunct(*name)) && !strchr("\".+-", *name))
        return *name;
    return g_str_equal(name, "\\t") ? '\t' : '\0';
}

// Excel's way to name the separator. NUL without it.
static char take_sep_line(Span *text)
{
    Span line = *text;
    span_take(&line, "\"");
    if (!span_take(&line, "sep=") || span_length(line) == 0)
        return '\0';
    char separator = separator_named((char[]){*line.start, '\0'});
    if (separator)
        span_take_line(text);
    return separator;
}

// The mark is the one that more cells need. 1.234 and 1,234 are numbers with either.
static bool guess_decimal(const Reading *reading, Dialect *dialect, GError **error)
{
    g_autoptr(Sample) sample = sample_take(reading->body, *dialect);
    size_t points = 0;
    size_t commas = 0;
    Span open_point = {0};
    bool open_comma = false;
    for (const SampleRow *row = sample->rows; row < sample->rows + sample->count; row++) {
        for (size_t i = 0; i < row->record.count; i++) {
            Span cell = dialect_strip(dialect, row->record.cells[i].text);
            CellValue with_point = cell_read(cell, DECIMAL_POINT);
            CellValue with_comma = cell_read(cell, DECIMAL_COMMA);
            points += with_comma.kind == CELL_OTHER_DECIMAL;
            commas += with_point.kind == CELL_OTHER_DECIMAL;
            open_comma |= fabs(with_comma.number) < fabs(with_point.number);
            if (!open_point.start && fabs(with_point.number) < fabs(with_comma.number))
                open_point = cell;
        }
    }
    // Spreadsheets write semicolons where the comma is taken by the decimals.
    bool semicolons = dialect->separator == ';';
    if (points + commas > 0 || dialect->separator == ',')
        dialect->decimal = commas > points ? DECIMAL_COMMA : DECIMAL_POINT;
    else if (semicolons && open_comma && !open_point.start)
        dialect->decimal = DECIMAL_COMMA;
    else if (semicolons && open_point.start) {
        cell_refuse_ambiguous(error);
        g_prefix_error(error, "line %zu: %s ", reading_line(reading, open_point.start),
                       span_excerpt(open_point).text);
        return false;
    }
    return true;
}

bool dialect_find(Reading *reading, GError **error)
{
    const char *separator = reading->options->separator;
    const char *decimal = reading->options->decimal;
    Dialect *dialect = &reading->dialect;
    dialect->converted = false;
    dialect->separator = take_sep_line(&reading->body);
    if (separator && !(dialect->separator = separator_named(separator)))
        return fail_as(
            error, ERROR_USAGE,
            "--separator takes comma, semicolon, tab, space or a punctuation mark, not %s",
            excerpt_of(separator).text);
    dialect->decimal = !decimal                        ? DECIMAL_EITHER
                       : g_str_equal(decimal, "comma") ? DECIMAL_COMMA
                                                       : DECIMAL_POINT;
    if (dialect->decimal == DECIMAL_POINT && !g_str_equal(decimal, "point"))
        return fail_as(error, ERROR_USAGE, "--decimal takes point or comma, not %s",
                       excerpt_of(decimal).text);
    if (!dialect->separator)
        dialect->separator = guess_separator(reading->body, dialect);
    return decimal || guess_decimal(reading, dialect, error);
}

char *dialect_describe(const Dialect *dialect)
{
    const char *decimal = dialect->decimal == DECIMAL_COMMA ? ", decimal comma" : "";
    if (dialect->columns == 1)
        return g_strdup_printf("one column%s", decimal);
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++)
        if (separators[i].character == dialect->separator)
            return g_strdup_printf("%s-separated%s", separators[i].name, decimal);
    return g_strdup_printf("separated by %c%s", dialect->separator, decimal);
}
