// Roles are guessed from a survey of some rows. If reading them all shows the guess to be wrong,
// every row is surveyed and the file is read again.
#include "table/read/reading.h"
#include "table/text/layout.h"
#include "table/text/rows.h"
#include "util/memory.h"

#include <math.h>

enum {
    SMALL_FILE = 256 << 10,   // bytes that are surveyed whole
    CHECKED_BYTES = 32 << 10, // for being UTF-8
    SURVEY_CELLS = 10000,     // at the top, and as many again spread below
    FEWEST_SURVEY_ROWS = 30,
    MOST_SURVEY_PLACES = 500,
};

// Surveys up to `rows` records, and returns where it stopped. Ragged rows are refused later.
static const char *survey_rows(Survey *survey, const TextLayout *layout, const char *at,
                               size_t rows, const Reading *reading)
{
    Span rest = {at, layout->body.end};
    g_auto(Record) record = {0};
    for (size_t row = 0; row < rows && rest.start < rest.end && !job_cancelled(reading->job);
         row++) {
        record_take(&record, &layout->dialect, &rest);
        if (record_used(&record) == 0 ||
            !(reading->options->rows ? layout_record_is_regular : layout_fit_record)(layout,
                                                                                     &record))
            continue;
        for (size_t i = 0; i < layout->columns; i++) {
            Span text = record.cells[i].text;
            profile_add(&survey->columns[i], text, dialect_read(&layout->dialect, text), row > 0);
        }
    }
    return rest.start;
}

// The top, the last row, and rows spread evenly between, as files are often sorted by class.
static void survey_some_rows(Survey *survey, const TextLayout *layout, const Reading *reading)
{
    size_t rows = MAX(SURVEY_CELLS / layout->columns, FEWEST_SURVEY_ROWS);
    const char *at = survey_rows(survey, layout, layout->body.start, rows, reading);
    Span rest = {at, layout_last_line(&layout->dialect, (Span){at, layout->body.end})};
    size_t places = MIN(rows, MOST_SURVEY_PLACES);
    for (size_t i = 1; i < places; i++) {
        const char *place = rest.start + span_length(rest) / places * i;
        if (place >= at)
            at = survey_rows(survey, layout, next_line(place, layout->body.end), 1, reading);
    }
    if (rest.end >= at)
        survey_rows(survey, layout, rest.end, 1, reading);
}

static bool label_guess_holds(const Table *table, const Survey *survey, const Roles *roles)
{
    if (table->class_count > roles->most_classes)
        return false;
    for (size_t i = 0;
         profile_is_integers(&survey->columns[roles->label]) && i < table->class_count; i++) {
        double number = cell_read(span_of(table->class_names[i]), DECIMAL_POINT).number;
        if (number != floor(number))
            return false;
    }
    return true;
}

// A column at either end that seemed constant may be a label with a rare class.
static bool hides_rare_class(const Table *table, const Survey *survey, size_t column)
{
    const Profile *profile = &survey->columns[column];
    if (survey->has_header || table->columns[column].role != COLUMN_FEATURE ||
        !profile_is_integers(profile) || profile_distinct(profile) > 1)
        return false;
    for (size_t row = 0; row < table->values.rows; row++)
        if (fabs(matrix_row(table->values, row)[table->columns[column].feature] - profile->first) >
            0)
            return true;
    return false;
}

// Sets *doubtful if a survey of every row might have given other roles.
static bool read_as_surveyed(const TextLayout *layout, Reading *reading, const Survey *survey,
                             bool *doubtful, GError **error)
{
    Table *table = reading->table;
    g_auto(Roles) roles = {0};
    g_autoptr(Texts) labels = NULL;
    *doubtful = !roles_assign(&roles, reading, survey, error);
    if (*doubtful || !body_read(layout, reading, survey, &roles, &labels, doubtful, error))
        return false;
    bool done = !labels || classes_from_column(reading, g_steal_pointer(&labels), roles.label,
                                               layout->dialect.decimal, error);
    if (reading->options->label || reading->labels_elsewhere || reading->class_from ||
        reading->options->wanted_count > 0)
        return done;
    if (roles.label != NO_COLUMN)
        *doubtful |= !done || !label_guess_holds(table, survey, &roles);
    else
        *doubtful |= hides_rare_class(table, survey, 0) ||
                     hides_rare_class(table, survey, layout->columns - 1);
    return done;
}

static void discard_rows(Table *table, guint notices)
{
    g_clear_pointer(&table->values.values, memory_free);
    g_clear_pointer(&table->row_names, texts_free);
    classes_remove(table);
    for (size_t i = 0; i < table->column_count; i++)
        categories_clear(&table->columns[i].categories);
    g_ptr_array_set_size(table->notices, (gint)notices);
}

// A table whose every row is ragged leaves the survey empty, but that is not the fault to report.
static bool check_first_row(const TextLayout *layout, const Reading *reading, GError **error)
{
    Span rest = layout->body;
    g_auto(Record) record = {0};
    while (rest.start < rest.end && record_used(&record) == 0)
        record_take(&record, &layout->dialect, &rest);
    if (record_used(&record) == 0)
        return reading_check_size(0, layout->columns, error);
    return layout_fit_record(layout, &record) ||
           layout_refuse_ragged(layout, reading, &record, error);
}

static void keep_original(Reading *reading, const TextLayout *layout)
{
    Original *original = reading->table->original = g_new0(Original, 1);
    original->text = g_bytes_ref(reading->bytes);
    original->layout = *layout;
    original->layout.dialect.missing = g_strdupv(reading->missing);
    original->layout.dialect.endings = g_strdupv(reading->endings);
}

bool layout_read(const TextLayout *layout, Reading *reading, Survey *survey, GError **error)
{
    if (!reading->options->rows && !check_first_row(layout, reading, error))
        return false;
    Span top = reading->text;
    top.end = next_line(top.start + MIN(span_length(top), CHECKED_BYTES), top.end);
    if (!g_utf8_validate_len(top.start, span_length(top), NULL))
        reading_notice(reading, "some names are not UTF-8, and do not show properly (--encoding "
                                "names the file's own, such as windows-1252)");
    bool doubtful = false;
    if (reading->options->keep_original)
        keep_original(reading, layout);
    if (span_length(layout->body) > SMALL_FILE) {
        guint notices = reading->table->notices->len;
        survey_some_rows(survey, layout, reading);
        bool done = read_as_surveyed(layout, reading, survey, &doubtful, error);
        if (!doubtful || (error && g_error_matches(*error, KREEL_ERROR, ERROR_USAGE)))
            return done;
        g_clear_error(error);
        discard_rows(reading->table, notices);
        survey_forget_cells(survey);
    }
    survey_rows(survey, layout, layout->body.start, SIZE_MAX, reading);
    return job_continues(reading->job, error) &&
           read_as_surveyed(layout, reading, survey, &doubtful, error);
}
