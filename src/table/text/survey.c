// Roles are guessed from a survey of some rows. If reading them all shows the guess to be wrong,
// every row is surveyed and the file is read again.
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

// A ragged row is refused later. One that --rows may leave out can hold anything.
static bool is_surveyed(const Reading *reading, Record *record)
{
    const Dialect *dialect = &reading->dialect;
    bool fits = record_used(record) > 0 && record_fit(record, dialect);
    for (size_t i = 0; fits && reading->options->rows && i < dialect->columns; i++)
        fits = !dialect_expects_number(dialect, i) ||
               dialect_read(dialect, record->cells[i].text).kind != CELL_WORD;
    return fits;
}

// Surveys up to `rows` records, and returns where it stopped.
static const char *survey_rows(Reading *reading, const char *at, size_t rows)
{
    Span rest = {at, reading->body.end};
    g_auto(Record) record = {0};
    for (size_t row = 0; row < rows && rest.start < rest.end && !job_cancelled(reading->job);
         row++) {
        record_take(&record, &reading->dialect, &rest);
        if (!is_surveyed(reading, &record))
            continue;
        for (size_t i = 0; i < reading->survey.count; i++) {
            Span text = record.cells[i].text;
            profile_add(&reading->survey.columns[i], text, dialect_read(&reading->dialect, text),
                        row > 0);
        }
    }
    return rest.start;
}

// The top, the last row, and rows spread evenly between, as files are often sorted by class.
static void survey_some_rows(Reading *reading)
{
    size_t rows = MAX(SURVEY_CELLS / reading->survey.count, FEWEST_SURVEY_ROWS);
    const char *at = survey_rows(reading, reading->body.start, rows);
    Span rest = {at, last_line(&reading->dialect, (Span){at, reading->body.end})};
    size_t places = MIN(rows, MOST_SURVEY_PLACES);
    for (size_t i = 1; i < places; i++) {
        const char *place = rest.start + span_length(rest) / places * i;
        if (place >= at)
            at = survey_rows(reading, next_line(place, reading->body.end), 1);
    }
    if (rest.end >= at)
        survey_rows(reading, rest.end, 1);
}

// A column at either end that seemed constant may be a label with a rare class.
static bool hides_rare_class(const Reading *reading, size_t column)
{
    const Table *table = reading->table;
    const Profile *profile = &reading->survey.columns[column];
    if (reading->survey.has_header || reading->survey.label != NO_COLUMN ||
        reading->options->label || reading->labels_elsewhere || reading->class_from ||
        reading->options->wanted_count > 0 || table->columns[column].role != COLUMN_FEATURE ||
        !profile_is_integers(profile) || profile_distinct(profile) > 1)
        return false;
    const double *values = table->values.values + table->columns[column].feature;
    for (size_t row = 0; row < table->values.rows; row++)
        if (fabs(values[row * table->values.columns] - profile->first) > 0)
            return true;
    return false;
}

// Undoes all that followed from the survey, of which only the names and declarations stay.
static void start_again(Reading *reading, guint notices)
{
    Table *table = reading->table;
    g_clear_pointer(&table->values.values, memory_free);
    g_clear_pointer(&table->row_names, g_array_unref);
    classes_remove(table);
    g_ptr_array_set_size(table->notices, (gint)notices);
    Survey old = reading->survey;
    reading->survey = (Survey){0};
    survey_start(&reading->survey, old.count);
    reading->survey.has_header = old.has_header;
    for (size_t i = 0; i < old.count; i++) {
        categories_clear(&table->columns[i].categories);
        reading->survey.columns[i] = (Profile){.name = g_steal_pointer(&old.columns[i].name),
                                               .declared = old.columns[i].declared};
    }
    survey_clear(&old);
}

// A table whose every row is ragged leaves the survey empty, but that is not the fault to report.
static bool check_first_row(const Reading *reading, GError **error)
{
    Span rest = reading->body;
    g_auto(Record) record = {0};
    while (rest.start < rest.end && record_used(&record) == 0)
        record_take(&record, &reading->dialect, &rest);
    if (record_used(&record) == 0)
        return reading_check_size(0, 0, error);
    return record_fit(&record, &reading->dialect) || layout_refuse_ragged(reading, &record, error);
}

bool layout_read(Reading *reading, GError **error)
{
    if (!reading->options->rows && !check_first_row(reading, error))
        return false;
    Span top = reading->text;
    top.end = next_line(top.start + MIN(span_length(top), CHECKED_BYTES), top.end);
    if (!g_utf8_validate_len(top.start, span_length(top), NULL))
        reading_notice(reading, "some names are not UTF-8, and do not show properly (--encoding "
                                "names the file's own, such as windows-1252)");
    bool doubtful = false;
    if (span_length(reading->body) > SMALL_FILE) {
        guint notices = reading->table->notices->len;
        survey_some_rows(reading);
        doubtful = !roles_assign(reading, error);
        bool done = !doubtful && body_read(reading, &doubtful, error);
        doubtful |= done && (hides_rare_class(reading, 0) ||
                             hides_rare_class(reading, reading->survey.count - 1));
        if (!doubtful || (error && g_error_matches(*error, KREEL_ERROR, ERROR_USAGE)))
            return done;
        g_clear_error(error);
        start_again(reading, notices);
    }
    survey_rows(reading, reading->body.start, SIZE_MAX);
    return job_continues(reading->job, error) && roles_assign(reading, error) &&
           body_read(reading, &doubtful, error);
}
