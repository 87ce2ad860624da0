// Weka's format: declarations of the columns, then rows that are full or sparse. They are written
// as CSV, each on the line that it had, and read as that.
#include "table/formats/formats.h"
#include "table/read/texts.h"
#include "table/text/layout.h"
#include "util/text.h"

static const Dialect words = {
    .separator = RUNS_OF_BLANKS, .decimal = DECIMAL_POINT, .single_quotes = true};
static const Dialect commas = {.separator = ',', .decimal = DECIMAL_POINT, .single_quotes = true};

// The next line that is neither empty nor a comment.
static Span take_statement(Span *text)
{
    while (text->start < text->end) {
        Span line = span_take_line(text);
        if (span_length(line) > 0 && *line.start != '%')
            return line;
    }
    return *text;
}

bool arff_recognise(const Reading *reading)
{
    Span text = reading->text;
    Span line = take_statement(&text);
    return span_starts_with(line, "@relation") || span_starts_with(line, "@attribute");
}

// A % outside quotes starts a comment. A quote opens only at the start of a value.
static Span without_comment(Span line)
{
    char quote = '\0';
    for (const char *at = line.start; at < line.end; at++) {
        bool starts_value = at == line.start || is_blank(at[-1]) || at[-1] == ',' || at[-1] == '{';
        if (quote && *at == '\\' && at + 1 < line.end)
            at++;
        else if (quote && *at == quote)
            quote = '\0';
        else if (!quote && (*at == '\'' || *at == '"') && starts_value)
            quote = *at;
        else if (!quote && *at == '%')
            line.end = at;
    }
    return span_trim(line);
}

// Nominal attributes are marked as labels, of which one will be kept. What a sparse row leaves
// out is 0, or a nominal attribute's first value.
static bool read_attribute(Span line, Profile *profile, Cell *absent)
{
    static const char *const numeric[] = {"numeric", "real", "integer", NULL};
    static const char *const text[] = {"string", "date", NULL};
    const char *brace = memchr(line.start, '{', span_length(line));
    Cell name;
    line.start = cell_scan(&words, span_trim(line), &name);
    if (!name.quote && brace && brace < line.start)
        name.text.end = line.start = brace;
    line = without_comment(line);
    Span type = span_take_word(&line);
    if (span_starts_with(type, "{"))
        profile->declared = DECLARED_LABEL;
    else if (span_is_one_of(type, numeric))
        profile->declared = DECLARED_NUMERIC;
    else if (span_is_one_of(type, text))
        profile->declared = DECLARED_TEXT;
    else
        return false;
    profile->name = cell_copy(name);
    *absent = (Cell){.text = span_of(profile->declared == DECLARED_NUMERIC ? "0" : "")};
    Span values = {type.start, line.end};
    if (span_take(&values, "{")) {
        span_take_last(&values, "}");
        cell_scan(&commas, values, absent);
    }
    return true;
}

// The class is the nominal attribute named like one, or else the last attribute.
static void choose_label(Survey *survey)
{
    size_t label = survey->count - 1;
    for (size_t i = 0; i < survey->count; i++)
        if (survey->columns[i].declared == DECLARED_LABEL &&
            name_label_merit(survey->columns[i].name) >
                name_label_merit(survey->columns[label].name))
            label = i;
    for (size_t i = 0; i < survey->count; i++)
        if (i != label && survey->columns[i].declared == DECLARED_LABEL)
            survey->columns[i].declared = DECLARED_TEXT;
}

// Removes everything up to the rows from `text`, and keeps the attributes' lines.
static bool take_declarations(const Reading *reading, Span *text, GArray *attributes,
                              GError **error)
{
    while (text->start < text->end) {
        Span line = take_statement(text);
        if (span_starts_with(line, "@data"))
            return attributes->len > 0 || fail(error, "there is no @attribute line before @data");
        if (span_take(&line, "@attribute"))
            g_array_append_val(attributes, line);
        else if (span_length(line) > 0 && *line.start != '@')
            return fail(error, "line %zu: expected @attribute or @data, not %s",
                        reading_line(reading, line.start), span_excerpt(line).text);
    }
    return fail(error, "the ARFF file has no @data line");
}

typedef struct {
    const Reading *reading;
    const Cell *absent; // for each column, what a sparse row leaves out
    size_t columns;
    Buffer csv;
    Record record;
    GString *scratch;
    size_t weights;
} Conversion;

// Removes a last {2.5}, which weighs the row.
static bool take_weight(Span *line)
{
    Span row = *line;
    if (!span_take_last(&row, "}"))
        return false;
    while (row.end > row.start && strchr("0123456789.eE+- ", row.end[-1]))
        row.end--;
    if (!span_take_last(&row, "{") || span_length(row = span_trim(row)) == 0)
        return false;
    span_take_last(&row, ",");
    *line = span_trim(row);
    return true;
}

// {1 2.5, 4 yes} lists only the cells that are not zero. False unless its indices rise and are in
// range.
static bool expand_sparse(Conversion *conversion, Span rest)
{
    Record *record = &conversion->record;
    record->count = 0;
    if (!span_take(&rest, "{") || !span_take_last(&rest, "}"))
        return false;
    for (rest = span_trim(rest); rest.start < rest.end; rest = span_trim(rest)) {
        size_t index;
        if (!span_take_index(&rest, conversion->columns, &index) || index < record->count ||
            index == conversion->columns || !(span_take(&rest, " ") || span_take(&rest, "\t")))
            return false;
        while (record->count < index)
            record_add(record, conversion->absent[record->count]);
        Cell cell;
        rest.start = cell_scan(&commas, rest, &cell);
        record_add(record, cell);
        span_take(&rest, ",");
    }
    while (record->count < conversion->columns)
        record_add(record, conversion->absent[record->count]);
    return true;
}

static bool holds(Span line, char character)
{
    return memchr(line.start, character, span_length(line));
}

static bool convert_row(Conversion *conversion, Span line, GError **error)
{
    line = holds(line, '%') ? without_comment(line) : line;
    conversion->weights += take_weight(&line);
    if (span_starts_with(line, "{")) {
        if (!expand_sparse(conversion, line))
            return fail(error,
                        "line %zu: a sparse row is {index value, ...}, with indices that rise from "
                        "0 to at most %zu",
                        reading_line(conversion->reading, line.start), conversion->columns - 1);
    } else if (holds(line, ',') && !holds(line, '\'') && !holds(line, '"') && *line.start != '#') {
        buffer_add(&conversion->csv, line);
        return true;
    } else {
        record_take_cells(&conversion->record, &commas, &(Span){line.start, line.end});
        if (conversion->record.count == 1 && conversion->columns > 1)
            record_take_cells(&conversion->record, &words, &line);
    }
    for (size_t i = 0; i < conversion->record.count; i++) {
        if (i > 0)
            buffer_put(&conversion->csv, ',');
        cell_append(conversion->record.cells[i], g_string_truncate(conversion->scratch, 0));
        buffer_add_cell(&conversion->csv, span_of(conversion->scratch->str));
    }
    return true;
}

static bool check_size(const Conversion *conversion, Span rows, GError **error)
{
    if (!holds(rows, '{'))
        return true;
    size_t count = 0;
    while (span_length(take_statement(&rows)) > 0)
        count++;
    return reading_check_sparse_size(conversion->reading, count, conversion->columns, error);
}

static GBytes *convert(Conversion *conversion, const Survey *survey, Span rows, size_t *body,
                       GError **error)
{
    for (size_t line = reading_line(conversion->reading, rows.start); line > 2; line--)
        buffer_put(&conversion->csv, '\n');
    for (size_t i = 0; i < survey->count; i++) {
        g_autofree char *name = g_strdelimit(g_strdup(survey->columns[i].name), "\r\n", ' ');
        buffer_add_cell(&conversion->csv, span_of(name));
        buffer_put(&conversion->csv, i + 1 < survey->count ? ',' : '\n');
    }
    *body = conversion->csv.size;
    while (rows.start < rows.end && !conversion->csv.fault) {
        if (!job_continues(conversion->reading->job, error) ||
            !convert_row(conversion, span_take_line(&rows), error))
            return NULL;
        buffer_put(&conversion->csv, '\n');
    }
    return buffer_finish(&conversion->csv, error);
}

static bool read_rows(Reading *reading, Survey *survey, const Cell *absent, Span rows,
                      GError **error)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    Conversion conversion = {
        .reading = reading, .absent = absent, .columns = survey->count, .scratch = scratch};
    size_t body = 0;
    bool converted = check_size(&conversion, rows, error) &&
                     reading_replace(reading, convert(&conversion, survey, rows, &body, error));
    buffer_clear(&conversion.csv);
    record_clear(&conversion.record);
    if (!converted)
        return false;
    if (conversion.weights > 0)
        reading_notice(reading, "the weight of %s row%s is ignored: every row counts once",
                       text_count(conversion.weights).text, text_plural(conversion.weights));
    Span top = {reading->text.start, reading->text.start + body};
    TextLayout layout = {.dialect = dialect_converted(reading),
                         .body = {top.end, reading->text.end},
                         .columns = survey->count};
    layout.names = layout_last_line(&layout.dialect, top);
    return layout_read(&layout, reading, survey, error);
}

bool arff_read(Reading *reading, GError **error)
{
    Span rows = reading->text;
    g_autoptr(GArray) attributes = g_array_new(FALSE, FALSE, sizeof(Span));
    if (!take_declarations(reading, &rows, attributes, error) ||
        !reading_check_size(1, attributes->len, error))
        return false;

    g_auto(Survey) survey = {0};
    survey_init(&survey, attributes->len);
    survey.has_header = true;
    g_autofree Cell *absent = g_new(Cell, survey.count);
    for (size_t i = 0; i < survey.count; i++) {
        Span line = g_array_index(attributes, Span, i);
        if (!read_attribute(line, &survey.columns[i], &absent[i]))
            return fail(error,
                        "line %zu: the attribute %s must be numeric, nominal, string or date",
                        reading_line(reading, line.start), span_excerpt(span_trim(line)).text);
    }
    choose_label(&survey);
    reading->table->format = g_strdup("ARFF");
    return read_rows(reading, &survey, absent, rows, error);
}
