// From the rows of headings to the columns' names.
#include "table/guess/guess.h"

static void name_columns(Survey *survey, const Record *names, size_t first)
{
    survey->has_header = true;
    for (size_t i = first; i < MIN(survey->count, first + names->count); i++)
        survey->columns[i].name = cell_copy(names->cells[i - first]);
}

static bool names_repeat(const Survey *survey)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < survey->count; i++) {
        char *name = survey->columns[i].name;
        if (name && *name && !g_hash_table_add(seen, name))
            return true;
    }
    return false;
}

static void extend_name(char **name, Cell cell, bool before)
{
    g_autofree char *old = *name;
    g_autofree char *part = cell_copy(cell);
    const char *rest = old ? old : "";
    if (g_str_equal(part, rest)) // one cell, merged over both rows
        *part = '\0';
    *name = g_strstrip(g_strjoin(" ", before ? part : rest, before ? rest : part, NULL));
}

// A name over a group of columns is written above the first of them.
static void add_groups(Survey *survey, const Record *groups)
{
    Cell group = groups->cells[0];
    for (size_t i = 0; i < MIN(survey->count, groups->count); i++) {
        group = span_length(groups->cells[i].text) > 0 ? groups->cells[i] : group;
        extend_name(&survey->columns[i].name, group, true);
    }
}

// Other rows of headings count only where they are needed to tell columns apart.
static void add_other_rows(Survey *survey, const Sample *sample, const Header *header)
{
    const SampleRow *names = &sample->rows[header->titles];
    if (header->titles > 0 && names[-1].record.count == names->record.count &&
        names[-1].words + names[-1].numbers > 1 && names_repeat(survey))
        add_groups(survey, &names[-1].record);
    bool repeat = names_repeat(survey);
    for (const SampleRow *row = names + 1; row < sample->rows + header->data; row++)
        for (size_t i = 0; i < MIN(survey->count, row->record.count); i++)
            if (repeat && row->values[i].kind != CELL_MISSING)
                extend_name(&survey->columns[i].name, row->record.cells[i], false);
}

static bool holds_only(const Record *record, const char *const *words)
{
    for (size_t i = 0; i < record->count; i++)
        if (!span_is_one_of(record->cells[i].text, words))
            return false;
    return true;
}

// Orange declares each column's type in a second row, and its role in a third, which may be empty.
// Above such roles, a type may also be a list of the column's values.
static bool read_declarations(Survey *survey, const Sample *sample, Header *header)
{
    static const char *const types[] = {"c",      "continuous", "d",    "discrete", "s",
                                        "string", "t",          "time", NULL};
    static const char *const roles[] = {"c",      "class", "m",      "meta", "i",
                                        "ignore", "w",     "weight", "",     NULL};
    const SampleRow *row = &sample->rows[header->titles + 1];
    if (header->titles + 2 >= sample->count || row->record.count != survey->count ||
        survey->count < 2)
        return false;
    const Record *flags = holds_only(&row[1].record, roles) ? &row[1].record : NULL;
    if (!holds_only(&row->record, types) &&
        !(flags && row->numbers == 0 && sample->numeric_count > 0))
        return false;
    for (size_t i = 0; i < survey->count; i++) {
        bool continuous = span_is_one_of(row->record.cells[i].text, WORDS("c", "continuous"));
        Span role = flags && i < flags->count ? flags->cells[i].text : span_of("");
        if (span_length(row->record.cells[i].text) + span_length(role) > 0)
            survey->columns[i].declared =
                continuous && span_length(role) == 0 ? DECLARED_NUMERIC : DECLARED_TEXT;
        if (!continuous && span_starts_with(role, "c"))
            survey->columns[i].declared = DECLARED_LABEL;
    }
    header->data = header->titles + (flags ? 3 : 2);
    return true;
}

// A header can look like a comment: "# x,y,z" from NumPy, or a first column called "% fat". NULL
// if the comment above the rows is none.
static const char *read_comment(Survey *survey, const Sample *sample)
{
    Span line = {sample->last_comment, sample->rows[0].record.start};
    if (!line.start || sample->dialect.separator == RUNS_OF_BLANKS || survey->count < 2)
        return NULL;
    g_auto(Record) names = {0};
    record_take_cells(&names, &sample->dialect, &line);
    if (record_used(&names) != survey->count)
        return NULL;
    for (size_t i = 1; i < survey->count; i++)
        if (cell_is_numeric(cell_read(names.cells[i].text, DECIMAL_EITHER).kind))
            return NULL;
    // A # means "number" if it stands alone, begins the next name too, or comes before a word of
    // two letters, as in "# of kids" and "# de hijos".
    g_autofree char *first = span_copy(names.cells[0].text);
    if (g_regex_match_simple("^#(?! ?$| ?[a-z]{2} )", first, 0, 0) &&
        !span_starts_with(names.cells[1].text, "#"))
        names.cells[0].text =
            span_trim((Span){names.cells[0].text.start + 1, names.cells[0].text.end});
    name_columns(survey, &names, 0);
    return sample->last_comment;
}

bool headings_read(Reading *reading, const Sample *sample, Header *header, GError **error)
{
    const Record *top = &sample->rows[header->titles].record;
    Survey *survey = &reading->survey;
    reading->dialect = sample->dialect;
    if (header->found && !header->is_short)
        reading->dialect.columns = MAX(record_used(top), MIN(top->count, sample->dialect.columns));
    if (!reading_check_size(1, reading->dialect.columns, error))
        return false;
    survey_start(survey, reading->dialect.columns);
    reading->names = header->found ? top->start : NULL;
    if (header->found) {
        name_columns(survey, top, header->is_short);
        if (!header->is_short && !read_declarations(survey, sample, header))
            add_other_rows(survey, sample, header);
    } else if (header->titles == 0 && !header->is_ruled_out) {
        reading->names = read_comment(survey, sample);
    }
    reading->body.start = header->found ? sample->rows[header->data - 1].end : top->start;
    if (header->titles > 0 || (sample->last_comment && sample->last_comment != reading->names))
        reading_notice(reading, "the table starts at line %zu; the text above it is skipped",
                       reading_line(reading, top->start));
    return true;
}
