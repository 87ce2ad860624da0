// Weka's format: declarations of the columns, then comma-separated rows.
#include "table/layout.h"
#include "table/names.h"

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

bool arff_recognise(Span text)
{
    Span line = take_statement(&text);
    return span_starts_with(line, "@relation") || span_starts_with(line, "@attribute");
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

bool arff_read(Reading *reading, GError **error)
{
    Layout layout = {.body = reading->text};
    g_autoptr(GArray) attributes = g_array_new(FALSE, FALSE, sizeof(Span));
    if (!take_declarations(reading, &layout.body, attributes, error) ||
        !reading_check_size(1, attributes->len, error))
        return false;
    layout.columns = attributes->len;

    g_auto(Survey) survey = {0};
    survey_init(&survey, layout.columns);
    survey.has_header = true;
    g_autofree Cell *absent = g_new(Cell, layout.columns);
    for (size_t i = 0; i < layout.columns; i++) {
        Span line = g_array_index(attributes, Span, i);
        if (!read_attribute(line, &survey.columns[i], &absent[i]))
            return fail(error,
                        "line %zu: the attribute %s must be numeric, nominal, string or date",
                        reading_line(reading, line.start), span_excerpt(span_trim(line)).text);
    }
    choose_label(&survey);

    Span first_row = take_statement(&(Span){layout.body.start, layout.body.end});
    layout.absent = span_starts_with(first_row, "{") ? absent : NULL;
    layout.dialect =
        layout.absent || memchr(first_row.start, ',', span_length(first_row)) ? commas : words;
    reading->table->format = g_strdup("ARFF");
    return layout_read(&layout, reading, &survey, error);
}
