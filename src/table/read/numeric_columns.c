// The end of reading a format that holds only numbers.
#include "table/read/reading.h"
#include "util/memory.h"

#include <math.h>

enum { TELLING_ROWS = 20 };

static void survey_column(Profile *profile, Matrix values, size_t column)
{
    for (size_t row = 0; row < values.rows && !profile->fractional; row++) {
        double number = matrix_row(values, row)[column];
        CellValue value = {.kind = isnan(number) ? CELL_MISSING : CELL_NUMBER, .number = number};
        profile_add(profile, (Span){0}, value, true);
    }
}

static bool starts_with_fractions(Matrix values, size_t column)
{
    for (size_t row = 0; row < MIN(values.rows, TELLING_ROWS); row++)
        if (matrix_row(values, row)[column] > floor(matrix_row(values, row)[column]))
            return true;
    return false;
}

static void survey_columns(Survey *survey, Matrix values)
{
    for (size_t i = 0; i < values.columns; i++) {
        if (i == 0 || i + 1 == values.columns)
            survey_column(&survey->columns[i], values, i);
        else
            survey->columns[i] = (Profile){.name = survey->columns[i].name,
                                           .numbers = values.rows,
                                           .fractional = starts_with_fractions(values, i),
                                           .falls = true,
                                           .largest = INFINITY};
    }
    Profile *label = &survey->columns[0];
    if (label->declared == DECLARED_LABEL &&
        (label->fractional || profile_distinct(label) > TABLE_MOST_CLASSES))
        label->declared = DECLARED_TEXT;
}

static void append_number(GString *text, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    // Most labels are one digit, and formatting would cost more than the rest of the reading.
    if (number >= 0 && number <= 9 && number == (int)number)
        g_string_append_c(text, (char)('0' + (int)number));
    else if (!isnan(number))
        g_string_append(text, g_ascii_dtostr(digits, sizeof digits, number));
}

static Texts *copy_as_text(const Reading *reading, const size_t *columns, size_t count)
{
    Matrix values = reading->table->values;
    Texts *texts = texts_new();
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t row = 0; row < values.rows && !job_cancelled(reading->job); row++) {
        g_string_truncate(text, 0);
        for (size_t i = 0; i < count; i++) {
            g_string_append(text, i > 0 ? " " : "");
            append_number(text, matrix_row(values, row)[columns[i]]);
        }
        texts_add(texts, span_of(text->str));
    }
    return texts;
}

// The other columns go to `others`, unless it is NULL.
static void keep_features(Matrix values, const Column *columns, double *others)
{
    double *out = values.values;
    for (size_t row = 0; row < values.rows; row++) {
        for (size_t i = 0; i < values.columns; i++) {
            if (columns[i].role == COLUMN_FEATURE)
                *out++ = matrix_row(values, row)[i];
            else if (others)
                *others++ = matrix_row(values, row)[i];
        }
    }
}

bool numeric_columns_finish(Reading *reading, GError **error)
{
    Table *table = reading->table;
    Survey *survey = &reading->survey;
    reading_mark_missing(reading);
    survey_columns(survey, table->values);
    if (!roles_assign(reading, error))
        return false;
    if (survey->naming->len > 0)
        table->row_names =
            copy_as_text(reading, &g_array_index(survey->naming, size_t, 0), survey->naming->len);
    if (survey->label != NO_COLUMN &&
        !column_code(reading, survey->label, copy_as_text(reading, &survey->label, 1), error))
        return false;
    size_t others = table->values.rows * (table->column_count - survey->features);
    if (reading->options->keep_original &&
        !(table->original->others = memory_new(double, others, error)))
        return false;
    if (others > 0)
        keep_features(table->values, table->columns, table->original->others);
    table->values.columns = survey->features;
    return job_continues(reading->job, error);
}
