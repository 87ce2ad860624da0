#include "table/guess/roles.h"

#include "util/text.h"

enum { MOST_LISTED = 6, MOST_CATEGORIES = 100 };

static void make_columns(Table *table, const Survey *survey)
{
    if (!table->columns) {
        table->columns = g_new0(Column, survey->count);
        table->column_count = survey->count;
    }
    for (size_t i = 0; i < survey->count; i++) {
        const Profile *profile = &survey->columns[i];
        Column *column = &table->columns[i];
        column->unnamed = !profile->name || !*profile->name;
        if (!column->unnamed && !column->name)
            column->name = g_strdup(profile->name);
        column->role = profile_is_text(profile) ? COLUMN_TEXT : COLUMN_FEATURE;
        if (profile->numbers + profile->words == 0)
            column->role = COLUMN_EMPTY;
    }
}

static bool follow_id_option(Roles *roles, Reading *reading, bool *guess_more, GError **error)
{
    g_auto(GStrv) items = g_strsplit(reading->options->id, ",", -1);
    for (char **item = items; *item; item++) {
        size_t column;
        if (!column_find(reading->table, "--id", g_strstrip(*item), &column, error))
            return false;
        if (column == NO_COLUMN) {
            *guess_more = false;
        } else if (column == roles->label) {
            return fail_as(error, ERROR_USAGE, "--id and --label both name column %zu", column + 1);
        } else if (reading->table->columns[column].role != COLUMN_NAME) {
            reading->table->columns[column].role = COLUMN_NAME;
            g_array_append_val(roles->naming, column);
        }
    }
    return true;
}

static void set_role(Reading *reading, size_t column, ColumnRole role, const char *notice)
{
    reading->table->columns[column].role = role;
    g_autofree char *which = column_describe(reading->table, column);
    reading_notice(reading, "%s %s", which, notice);
}

static void take_for_names(Roles *roles, Reading *reading, size_t column)
{
    if (roles->naming->len == 0)
        g_array_append_val(roles->naming, column);
    set_role(reading, column, COLUMN_NAME,
             "names the rows and is not clustered (--id chooses another, or none)");
}

static void guess_ids(Roles *roles, Reading *reading, const Survey *survey)
{
    for (size_t i = 0; i < survey->count; i++) {
        ColumnRole role = reading->table->columns[i].role;
        if ((role == COLUMN_FEATURE || role == COLUMN_TEXT) &&
            guess_is_id(reading->table, survey, i))
            take_for_names(roles, reading, i);
        else if (role == COLUMN_FEATURE && guess_is_code(&survey->columns[i]))
            set_role(reading, i, COLUMN_TEXT,
                     "holds dates or codes, and is not clustered (--id none keeps it)");
    }
    reading->table->first_in_doubt =
        reading->table->columns[0].role == COLUMN_FEATURE && guess_starts_with_codes(survey);
    if (reading->table->first_in_doubt)
        reading_notice(reading, "column 1 looks like an ID, and is clustered only if -f names it "
                                "(--id 1 or --id none settles it)");
}

static void name_rows(Roles *roles, Reading *reading, const Survey *survey)
{
    size_t column = roles->naming->len == 0 ? guess_names(reading->table, survey) : NO_COLUMN;
    if (column != NO_COLUMN)
        take_for_names(roles, reading, column);
}

static void guess_the_label(Roles *roles, Reading *reading, const Survey *survey)
{
    LabelGuess guess = guess_label(reading->table, survey);
    if (guess.column == NO_COLUMN)
        return;
    if (reading->labels_elsewhere) {
        set_role(reading, guess.column, COLUMN_TEXT,
                 "looks like a label too, and is not clustered (--label none keeps it)");
        return;
    }
    roles->label = guess.column;
    roles->most_classes = guess.most_classes;
    reading->table->columns[guess.column].role = COLUMN_LABEL;
    g_autofree char *which = column_describe(reading->table, guess.column);
    if (survey->columns[guess.column].declared != DECLARED_LABEL)
        reading_notice(reading,
                       "%s is the class label, because %s (--label chooses another, or none)",
                       which, guess.reason);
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
        reading_notice(reading, "left out as %s: %s", role == COLUMN_TEXT ? "text" : "empty",
                       list->str);
}

static void number_features(Roles *roles, Reading *reading, const Survey *survey)
{
    for (size_t i = 0; i < survey->count; i++) {
        Column *column = &reading->table->columns[i];
        const Profile *profile = &survey->columns[i];
        size_t distinct = profile_distinct(profile);
        if (column->role == COLUMN_TEXT && !reading->options->wanted_count &&
            distinct <= MOST_CATEGORIES && (profile->words > 0 || distinct * 2 <= profile->numbers))
            g_array_append_val(roles->coded, i);
        if (column->role != COLUMN_FEATURE)
            continue;
        column->feature = roles->features++;
        column->unit = profile->unit;
        bool named_as_label = !reading->options->label && !reading->options->wanted_count &&
                              roles->label == NO_COLUMN && name_label_merit(profile->name) > 0;
        if (!profile->unit && !named_as_label)
            continue;
        g_autofree char *which = column_describe(reading->table, i);
        if (profile->unit)
            reading_notice(reading, "%s is read without its %s sign", which, profile->unit);
        else
            reading_notice(reading, "%s is clustered, not taken for the label (-f leaves it out)",
                           which);
    }
}

// Nothing is guessed but which of the other columns names the rows.
static bool follow_wanted(Roles *roles, Reading *reading, const Survey *survey, GError **error)
{
    Table *table = reading->table;
    const TableOptions *options = reading->options;
    g_autofree size_t *columns =
        columns_match(table, options->wanted, options->wanted_count, error);
    if (!columns)
        return false;
    for (size_t i = 0; i < survey->count; i++)
        table->columns[i].role = COLUMN_TEXT;
    for (size_t i = 0; i < options->wanted_count; i++) {
        if (options->wanted[i].category && table->columns[columns[i]].role == COLUMN_TEXT)
            g_array_append_val(roles->coded, columns[i]);
        table->columns[columns[i]].role = COLUMN_FEATURE;
    }
    guint notices = table->notices->len;
    for (size_t i = 0; i < survey->count; i++)
        if (table->columns[i].role == COLUMN_TEXT && guess_is_id(table, survey, i))
            take_for_names(roles, reading, i);
    name_rows(roles, reading, survey);
    g_ptr_array_set_size(table->notices, (gint)notices);
    for (guint i = 0; i < roles->coded->len; i++)
        table->columns[g_array_index(roles->coded, size_t, i)].role = COLUMN_TEXT;
    number_features(roles, reading, survey);
    return true;
}

bool roles_assign(Roles *roles, Reading *reading, const Survey *survey, GError **error)
{
    const TableOptions *options = reading->options;
    Table *table = reading->table;
    *roles = (Roles){.label = NO_COLUMN,
                     .most_classes = TABLE_MOST_CLASSES,
                     .naming = g_array_new(FALSE, FALSE, sizeof(size_t)),
                     .coded = g_array_new(FALSE, FALSE, sizeof(size_t))};
    make_columns(table, survey);
    if (options->wanted_count > 0)
        return follow_wanted(roles, reading, survey, error);
    if (options->label && !column_find(table, "--label", options->label, &roles->label, error))
        return false;
    if (roles->label != NO_COLUMN)
        table->columns[roles->label].role = COLUMN_LABEL;
    bool guess_more = true;
    if (options->id && !follow_id_option(roles, reading, &guess_more, error))
        return false;

    if (guess_more)
        guess_ids(roles, reading, survey);
    if (!options->label && !reading->only_coordinates)
        guess_the_label(roles, reading, survey);
    if (guess_more)
        name_rows(roles, reading, survey);
    report_left_out(reading, survey, COLUMN_TEXT);
    report_left_out(reading, survey, COLUMN_EMPTY);
    number_features(roles, reading, survey);
    return roles->features > 0 || (options->words_wanted && roles->coded->len > 0) ||
           fail(error, "no column of numbers is left to cluster: each is text, empty, the label or "
                       "an ID (see -f, --label none, --id none, --strip and --separator)");
}

void roles_clear(Roles *roles)
{
    g_clear_pointer(&roles->naming, g_array_unref);
    g_clear_pointer(&roles->coded, g_array_unref);
}
