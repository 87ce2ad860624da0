#include "examples.h"

#include "util/text.h"
#include "written.h"

#include <math.h>
#include <string.h>

enum { MOST_DESCRIBED_ROWS = 20, DESCRIBED_DIGITS = 12 };

static void describe_row(const Table *table, size_t row, GString *out)
{
    if (table->row_names) {
        g_string_append_c(out, ' ');
        table_append_row_name(table, row, out);
        g_string_append_c(out, '=');
    }
    for (size_t i = 0; i < table->values.columns; i++) {
        double value = matrix_row(table->values, row)[i];
        g_string_append_printf(out, "%s%s", i > 0 || !table->row_names ? " " : "",
                               isnan(value) ? "?" : text_number(value, DESCRIBED_DIGITS).text);
    }
    if (table->classes) {
        int32_t class = table->classes[row];
        g_string_append_printf(out, " %s", class == NO_CLASS ? "?" : table->class_names[class]);
    }
}

static char *describe(const Table *table)
{
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < table->column_count; i++)
        g_string_append_c(out, "FLNTE"[table->columns[i].role]);
    for (size_t row = 0; row < MIN(table->values.rows, MOST_DESCRIBED_ROWS); row++) {
        g_string_append_c(out, row == 0 ? ':' : ';');
        describe_row(table, row, out);
    }
    return g_string_free(out, FALSE);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        g_test_fail_printf("'%s' is not in '%s'", part, text);
}

void assert_table_is(const Table *table, const GError *error, const char *expected)
{
    g_autofree char *found = table ? describe(table) : g_strconcat("!", error->message, NULL);
    size_t length = g_str_has_suffix(expected, "...") ? strlen(expected) - strlen("...") : SIZE_MAX;
    if (error && *expected == '!')
        assert_contains(error->message, expected + 1);
    else if (strncmp(found, expected, MIN(length, strlen(expected) + 1)) != 0)
        g_test_fail_printf("expected '%s', found '%s'", expected, found);
}

void assert_reads_as(const char *bytes, size_t size, const TableOptions *options,
                     const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Table) table = table_parse(bytes, size, options, &error);
    assert_table_is(table, error, expected);
}

static void run_example(gconstpointer data)
{
    const Example *example = data;
    assert_reads_as(example->text, strlen(example->text), &example->options, example->expected);
}

void examples_add(const char *folder, const Example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("/%s/%s", folder, examples[i].name);
        g_test_add_data_func(g_strdelimit(path, " ", '-'), &examples[i], run_example);
    }
}

Table *parse_text(const char *text)
{
    g_autoptr(GError) error = NULL;
    Table *table = table_parse(text, strlen(text), &(TableOptions){0}, &error);
    g_assert_no_error(error);
    return table;
}

static void fill(size_t row, double *values, void *data G_GNUC_UNUSED)
{
    if (row != 1)
        values[0] = row == 2 ? -2.5 : (double)row + 1;
}

GString *extended_text(const Table *table)
{
    ExtraColumns extra = {.names = (const char *[]){"c"}, .count = 1, .fill = fill};
    GString *text = written_with(table, &extra);
    g_assert_nonnull(text);
    return text;
}
