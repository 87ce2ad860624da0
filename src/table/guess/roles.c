#include "table/read/reading.h"
#include "util/text.h"

enum { MOST_LISTED = 6, MOST_CATEGORIES = 100 };

static void make_columns(Table *table, const Survey *survey)
{
    g_autofree const char **names = g_new(const char *, survey->count);
    for (size_t i = 0; i < survey->count; i++)
        names[i] = survey->columns[i].name;
    if (!table->columns)
        table_make_columns(table, names, survey->count);
    for (size_t i = 0; i < survey->count; i++) {
        const Profile *profile = &survey->columns[i];
        table->columns[i].role = profile->numbers + profile->words == 0 ? COLUMN_EMPTY
                                 : profile_is_text(profile)             ? COLUMN_TEXT
                                                                        : COLUMN_FEATURE;
    }
}

static bool follow_id_option(Reading *reading, bool *guess_more, GError **error)
{
    g_auto(GStrv) items = g_strsplit(reading->options->id ? reading->options->id : "", ",", -1);
    for (char **item = items; *item; item++) {
        size_t column;
        if (!column_find(reading->table, "--id", g_strstrip(*item), &column, error))
            return false;
        if (column == NO_COLUMN) {
            *guess_more = false;
        } else if (column == reading->survey.label) {
            return fail_as(error, ERROR_USAGE, "--id and --label both name column %zu", column + 1);
        } else if (reading->table->columns[column].role != COLUMN_NAME) {
            reading->table->columns[column].role = COLUMN_NAME;
            g_array_append_val(reading->survey.naming, column);
        }
    }
    return true;
}

// Such a column, as pandas and R write it, tells no more than a row's place does.
static bool only_counts(const Profile *profile)
{
    return !(profile->name && *profile->name) && profile_is_integers(profile) &&
           profile->skips == 0 && profile->first <= 1;
}

// `notice` follows the column's name, and may be NULL.
static void set_role(Reading *reading, size_t column, ColumnRole role, const char *notice)
{
    reading->table->columns[column].role = role;
    if (role == COLUMN_NAME && reading->survey.naming->len == 0 &&
        !only_counts(&reading->survey.columns[column]))
        g_array_append_val(reading->survey.naming, column);
    g_autofree char *which = column_describe(reading->table, column);
    if (notice)
        reading_notice(reading, "%s %s", which, notice);
}

static const char names_rows[] =
    "names the rows and is not clustered (--id chooses another, or none)";

static void guess_ids(Reading *reading, Table *table, const Survey *survey)
{
    for (size_t i = 0; i < survey->count; i++) {
        ColumnRole role = table->columns[i].role;
        if ((role == COLUMN_FEATURE || role == COLUMN_TEXT) && guess_is_id(table, survey, i))
            set_role(reading, i, COLUMN_NAME, names_rows);
        else if (role == COLUMN_FEATURE && guess_is_code(&survey->columns[i]))
            set_role(reading, i, COLUMN_TEXT,
                     "holds dates or codes, and is not clustered (--id none keeps it)");
    }
    table->first_in_doubt =
        table->columns[0].role == COLUMN_FEATURE && guess_starts_with_codes(survey);
    if (table->first_in_doubt)
        reading_notice(reading, "column 1 looks like an ID, and is clustered only if -f names it "
                                "(--id 1 or --id none settles it)");
}

static void name_rows(Reading *reading, const Survey *survey, const char *notice)
{
    size_t column = survey->naming->len == 0 ? guess_names(reading->table, survey) : NO_COLUMN;
    if (column != NO_COLUMN)
        set_role(reading, column, COLUMN_NAME, notice);
    for (size_t i = 0; i < survey->count && survey->naming->len == 0; i++)
        if (reading->table->columns[i].role == COLUMN_NAME)
            g_array_append_val(survey->naming, i);
}

static void guess_the_label(Reading *reading, Survey *survey)
{
    LabelGuess guess = guess_label(reading->table, survey);
    if (guess.column == NO_COLUMN)
        return;
    if (reading->labels_elsewhere) {
        set_role(reading, guess.column, COLUMN_TEXT,
                 "looks like a label too, and is not clustered (--label none keeps it)");
        return;
    }
    survey->label = guess.column;
    survey->most_classes = guess.most_classes;
    g_autofree char *notice = g_strdup_printf(
        "is the class label, because %s (--label chooses another, or none)", guess.reason);
    set_role(reading, guess.column, COLUMN_LABEL,
             survey->columns[guess.column].declared == DECLARED_LABEL ? NULL : notice);
}

// One line for all the columns in a role.
static void report_left_out(Reading *reading, const Survey *survey, ColumnRole role)
{
    g_autoptr(GString) list = g_string_new(NULL);
    size_t count = 0;
    for (size_t i = 0; i < survey->count; i++) {
        bool reported = role == COLUMN_TEXT && !profile_is_text(&survey->columns[i]);
        if (reading->table->columns[i].role != role || reported || ++count > MOST_LISTED)
            continue;
        g_autofree char *which = column_describe(reading->table, i);
        g_string_append_printf(list, "%s%s", count > 1 ? ", " : "", which);
        Span word = survey->columns[i].first_word;
        if (word.start)
            g_string_append_printf(list, " (such as %s%s)", span_excerpt(word).text,
                                   cell_ending(word).start ? ", which --strip would read" : "");
    }
    if (count > MOST_LISTED)
        g_string_append_printf(list, " and %s more", text_count(count - MOST_LISTED).text);
    if (count > 0)
        reading_notice(reading, "left out as %s: %s",
                       role == COLUMN_EMPTY             ? "empty"
                       : reading->options->words_wanted ? "text, unless -f names it"
                                                        : "text",
                       list->str);
}

static void number_features(Reading *reading, Survey *survey)
{
    bool guessed = reading->options->wanted_count == 0;
    for (size_t i = 0; i < survey->count; i++) {
        Column *column = &reading->table->columns[i];
        const Profile *profile = &survey->columns[i];
        size_t distinct = profile_distinct(profile);
        if (column->role == COLUMN_TEXT && guessed && distinct <= MOST_CATEGORIES &&
            (profile->words > 0 || distinct * 2 <= profile->numbers))
            g_array_append_val(survey->coded, i);
        column->unit = column->role == COLUMN_FEATURE ? profile->unit : NULL;
        if (column->role != COLUMN_FEATURE)
            continue;
        column->feature = survey->features++;
        if (profile->unit)
            set_role(reading, i, COLUMN_FEATURE,
                     text_short("is read without its %.*s sign", (int)strcspn(profile->unit, " "),
                                profile->unit)
                         .text);
        else if (guessed && !reading->options->label && survey->label == NO_COLUMN &&
                 name_label_merit(profile->name) > 0)
            set_role(reading, i, COLUMN_FEATURE,
                     "is clustered, not taken for the label (-f leaves it out)");
    }
}

// Nothing is guessed but which of the other columns names the rows.
static bool follow_wanted(Reading *reading, Survey *survey, GError **error)
{
    Table *table = reading->table;
    const TableOptions *options = reading->options;
    g_autofree FeatureSpec *wanted =
        columns_match(table, options->wanted, options->wanted_count, error);
    if (!wanted)
        return false;
    for (size_t i = 0; i < survey->count; i++)
        table->columns[i].role = COLUMN_TEXT;
    for (size_t i = 0; i < options->wanted_count; i++) {
        if (wanted[i].category && table->columns[wanted[i].place].role == COLUMN_TEXT)
            g_array_append_val(survey->coded, wanted[i].place);
        table->columns[wanted[i].place].role = COLUMN_FEATURE;
    }
    for (size_t i = 0; i < survey->count; i++)
        if (table->columns[i].role == COLUMN_TEXT && guess_is_id(table, survey, i))
            set_role(reading, i, COLUMN_NAME, NULL);
    name_rows(reading, survey, NULL);
    for (guint i = 0; i < survey->coded->len; i++)
        table->columns[g_array_index(survey->coded, size_t, i)].role = COLUMN_TEXT;
    number_features(reading, survey);
    return true;
}

bool roles_assign(Reading *reading, GError **error)
{
    const TableOptions *options = reading->options;
    Table *table = reading->table;
    Survey *survey = &reading->survey;
    make_columns(table, survey);
    if (options->wanted_count > 0)
        return follow_wanted(reading, survey, error);
    if (options->label && !column_find(table, "--label", options->label, &survey->label, error))
        return false;
    if (survey->label != NO_COLUMN)
        table->columns[survey->label].role = COLUMN_LABEL;
    bool guess_more = true;
    if (!follow_id_option(reading, &guess_more, error))
        return false;

    if (guess_more)
        guess_ids(reading, table, survey);
    if (!options->label && !reading->only_coordinates)
        guess_the_label(reading, survey);
    if (guess_more)
        name_rows(reading, survey, names_rows);
    report_left_out(reading, survey, COLUMN_TEXT);
    report_left_out(reading, survey, COLUMN_EMPTY);
    number_features(reading, survey);
    bool has_categories = survey->coded->len > 0;
    if (survey->label != NO_COLUMN)
        g_array_append_val(survey->coded, survey->label);
    return survey->features > 0 || (options->words_wanted && has_categories) ||
           fail(error, "no column of numbers is left to cluster: each is text, empty, the label or "
                       "an ID (see -f, --label none, --id none, --strip and --separator)");
}
