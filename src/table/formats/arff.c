// Weka's format: declarations of the columns, then rows that are full or sparse. They are written
// as CSV, each on the line that it had, and read as that.
#include "table/formats/formats.h"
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
    const char *brace = memchr(line.start, '{', span_length(line));
    Cell name;
    line.start = cell_scan(&words, span_trim(line), &name);
    if (!name.quote && brace && brace < line.start)
        name.text.end = line.start = brace;
    line = without_comment(line);
    Span type = span_take_word(&line);
    if (span_starts_with(type, "{"))
        profile->declared = DECLARED_LABEL;
    else if (span_is_one_of(type, WORDS("numeric", "real", "integer")))
        profile->declared = DECLARED_NUMERIC;
    else if (span_is_one_of(type, WORDS("string", "date")))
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
// range. `absent` stands for the others.
static bool expand_sparse(Record *record, Span rest, const Cell *absent, size_t columns)
{
    if (!span_take(&rest, "{") || !span_take_last(&rest, "}"))
        return false;
    for (rest = span_trim(rest); rest.start < rest.end; rest = span_trim(rest)) {
        size_t index;
        if (!span_take_index(&rest, columns, &index) || index < record->count || index == columns ||
            !(span_take(&rest, " ") || span_take(&rest, "\t")))
            return false;
        while (record->count < index)
            record_add(record, absent[record->count]);
        Cell cell;
        rest.start = cell_scan(&commas, rest, &cell);
        record_add(record, cell);
        span_take(&rest, ",");
    }
    while (record->count < columns)
        record_add(record, absent[record->count]);
    return true;
}

static bool holds(Span line, char character)
{
    return memchr(line.start, character, span_length(line));
}

static bool convert_row(const Reading *reading, Span line, const Cell *absent, Buffer *csv,
                        GError **error)
{
    size_t columns = reading->survey.count;
    g_auto(Record) record = {0};
    if (span_starts_with(line, "{")) {
        if (!expand_sparse(&record, line, absent, columns))
            return fail(error,
                        "line %zu: a sparse row is {index value, ...}, with indices that rise from "
                        "0 to at most %zu",
                        reading_line(reading, line.start), columns - 1);
    } else if (holds(line, ',') && !holds(line, '\'') && !holds(line, '"') && *line.start != '#') {
        buffer_add(csv, line);
    } else {
        record_take_cells(&record, &commas, &(Span){line.start, line.end});
        if (record.count == 1 && columns > 1)
            record_take_cells(&record, &words, &line);
    }
    for (size_t i = 0; i < record.count; i++) {
        if (i > 0)
            buffer_put(csv, ',');
        Cell cell = record.cells[i];
        g_autofree char *plain =
            cell.quote && holds(cell.text, cell.quote) ? cell_copy(cell) : NULL;
        buffer_add_cell(csv, plain ? span_of(plain) : cell.text);
    }
    buffer_put(csv, '\n');
    return true;
}

static bool check_size(const Reading *reading, Span rows, GError **error)
{
    if (!holds(rows, '{'))
        return true;
    size_t count = 0;
    while (span_length(take_statement(&rows)) > 0)
        count++;
    return reading_check_sparse_size(reading->text, count, reading->survey.count, error);
}

// Goes on with the CSV, whose header is on the line that @data had.
static bool convert(Reading *reading, Span rows, const Cell *absent, GError **error)
{
    const Survey *survey = &reading->survey;
    g_auto(Buffer) csv = {0};
    for (size_t line = reading_line(reading, rows.start); line > 2; line--)
        buffer_put(&csv, '\n');
    size_t names = csv.size;
    for (size_t i = 0; i < survey->count; i++) {
        g_autofree char *name = g_strdelimit(g_strdup(survey->columns[i].name), "\r\n", ' ');
        buffer_add_cell(&csv, span_of(name));
        buffer_put(&csv, i + 1 < survey->count ? ',' : '\n');
    }
    size_t body = csv.size;
    size_t weights = 0;
    while (rows.start < rows.end && !csv.fault) {
        Span line = span_take_line(&rows);
        line = holds(line, '%') ? without_comment(line) : line;
        weights += take_weight(&line);
        if (!job_continues(reading->job, error) || !convert_row(reading, line, absent, &csv, error))
            return false;
    }
    if (weights > 0)
        reading_notice(reading, "the weight of %s is ignored: every row counts once",
                       text_counted(weights, "row").text);
    if (!reading_replace(reading, buffer_finish(&csv, error)))
        return false;
    reading->names = reading->text.start + names;
    reading->body = (Span){reading->text.start + body, reading->text.end};
    reading->dialect.columns = survey->count;
    return true;
}

bool arff_read(Reading *reading, GError **error)
{
    Span rows = reading->text;
    g_autoptr(GArray) attributes = g_array_new(FALSE, FALSE, sizeof(Span));
    if (!take_declarations(reading, &rows, attributes, error) ||
        !reading_check_size(1, attributes->len, error))
        return false;
    Survey *survey = &reading->survey;
    survey_start(survey, attributes->len);
    survey->has_header = true;
    g_autofree Cell *absent = g_new(Cell, survey->count);
    for (size_t i = 0; i < survey->count; i++) {
        Span line = g_array_index(attributes, Span, i);
        if (!read_attribute(line, &survey->columns[i], &absent[i]))
            return fail(error,
                        "line %zu: the attribute %s must be numeric, nominal, string or date",
                        reading_line(reading, line.start), span_excerpt(span_trim(line)).text);
    }
    choose_label(survey);
    reading->table->format = g_strdup("ARFF");
    return check_size(reading, rows, error) && convert(reading, rows, absent, error) &&
           layout_read(reading, error);
}
