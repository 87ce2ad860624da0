// Every line of a file is a row, a heading or a reported skip, and a line that has the table's
// shape is never a comment.
#include "examples.h"

#include "util/text.h"

#include <string.h>

enum { FILES = 1500, LONG_EVERY = 300, LONG_ROWS = 30000 };

typedef struct {
    GRand *random;
    char separator;
    int columns;
    int name_column;
    int marked_percent; // of the names
    GString *text;
    GArray *values;
    GPtrArray *names;
    int notes;
    bool titled;
} File;

static bool chance(File *file, int percent)
{
    return g_rand_int_range(file->random, 0, 100) < percent;
}

static char *random_name(File *file, int row)
{
    const char *const starts[] = {"#", "%", "#n", "%%n", "\"n", "n", "n\""};
    int marks = chance(file, file->marked_percent) ? G_N_ELEMENTS(starts) : 0;
    const char *start = marks ? starts[g_rand_int_range(file->random, 0, marks)] : "n";
    // Between a % and digits, or in a pair of quotes, it would be another name.
    bool closes = marks && *start != '"' && chance(file, 20);
    return g_strdup_printf("%s%d%s%s", start, row, *start == '%' ? "x" : "", closes ? "\"" : "");
}

static void add_row(File *file, int row)
{
    g_ptr_array_add(file->names, random_name(file, row));
    for (int i = 0; i < file->columns; i++) {
        double value = g_rand_int_range(file->random, 1000, 3000) + 0.25;
        if (i == file->name_column) {
            g_string_append(file->text, g_ptr_array_index(file->names, row));
        } else {
            g_string_append_printf(file->text, "%d.25", (int)value);
            g_array_append_val(file->values, value);
        }
        g_string_append_c(file->text, i + 1 < file->columns ? file->separator : '\n');
    }
}

static void write_file(File *file, int rows)
{
    file->titled = chance(file, 30);
    if (file->titled)
        g_string_append(file->text, "# These lines were measured on day 3\n");
    bool header = chance(file, 70);
    for (int i = 0; header && i < file->columns; i++)
        g_string_append_printf(file->text, "h%d%c", i,
                               i + 1 < file->columns ? file->separator : '\n');
    for (int row = 0; row < rows; row++) {
        add_row(file, row);
        if (chance(file, 4)) {
            g_string_append(file->text, chance(file, 50) ? "# a \"note on it\n" : "%\n\n");
            file->notes++;
        }
    }
}

static bool is_reported(const Table *table, const char *words)
{
    for (guint i = 0; i < table->notices->len; i++)
        if (strstr(g_ptr_array_index(table->notices, i), words))
            return true;
    return false;
}

static void check_file(const File *file)
{
    g_autofree char *id = g_strdup_printf("%d", file->name_column + 1);
    g_autoptr(GError) error = NULL;
    g_autoptr(Table) table =
        table_parse(file->text->str, file->text->len, &(TableOptions){.id = id}, &error);
    if (!table || table->values.rows != file->names->len)
        g_error("%s in\n%.2000s", error ? error->message : "other rows", file->text->str);
    g_assert_cmpmem(table->values.values, matrix_size(table->values) * sizeof(double),
                    file->values->data, file->values->len * sizeof(double));
    g_autoptr(GString) name = g_string_new(NULL);
    for (size_t row = 0; row < table->values.rows; row++) {
        table_append_row_name(table, row, g_string_truncate(name, 0));
        g_assert_cmpstr(name->str, ==, g_ptr_array_index(file->names, row));
    }
    g_autofree char *skipped =
        g_strdup_printf("skipped %s comment", text_count((size_t)file->notes).text);
    g_assert_true(is_reported(table, skipped) == (file->notes > 0));
    g_assert_true(is_reported(table, "above it is skipped") == file->titled);
}

static void every_line_is_accounted_for(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int i = 0; i < FILES; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
        File file = {.random = random,
                     .separator = ",;\t "[g_rand_int_range(random, 0, 4)],
                     .columns = g_rand_int_range(random, 2, 6),
                     .marked_percent = g_rand_int_range(random, 1, 101),
                     .text = text,
                     .values = values,
                     .names = names};
        file.name_column = chance(&file, 70) ? 0 : g_rand_int_range(random, 0, file.columns);
        write_file(&file, i % LONG_EVERY == 0 ? LONG_ROWS : g_rand_int_range(random, 3, 40));
        check_file(&file);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lines/every-line-is-accounted-for", every_line_is_accounted_for);
    return g_test_run();
}
