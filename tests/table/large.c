// Files of many chunks, which take the kernel and the partial survey.
#include "examples.h"

#include <math.h>
#include <omp.h>
#include <string.h>

enum { ROWS = 30000, COLUMNS = 3, SEED = 5 };

static void append_random_number(GString *text, GRand *random)
{
    const char *const signs[] = {"", "", "-", "+"};
    g_string_append(text, signs[g_rand_int_range(random, 0, G_N_ELEMENTS(signs))]);
    int digits = g_rand_int_range(random, 1, 23);
    int point = g_rand_int_range(random, -3, digits);
    for (int i = 0; i < digits; i++)
        g_string_append_printf(text, "%s%d", i == point ? "." : "",
                               g_rand_int_range(random, 0, 10));
    if (g_rand_int_range(random, 0, 4) == 0)
        g_string_append_printf(text, "e%d", g_rand_int_range(random, -35, 35));
}

// Halfway between two doubles, or one off that: 54 bits that end in a one, times a power of ten.
static void append_near_tie(GString *text, GRand *random)
{
    uint64_t bits = (uint64_t)g_rand_int(random) << 21 ^ g_rand_int(random);
    uint64_t tie = bits | 1ULL << 53 | 1;
    int halvings = g_rand_int_range(random, 0, 4);
    for (int i = 0; i < halvings; i++)
        tie *= 5;
    g_string_append_printf(text, "%" G_GUINT64_FORMAT "e-%d",
                           tie + (uint64_t)g_rand_int_range(random, -1, 2), halvings);
}

static void assert_correctly_rounded(void (*append)(GString *, GRand *))
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autoptr(GString) text = g_string_new("x,y,z\n");
    size_t count = (size_t)ROWS * COLUMNS;
    g_autofree double *expected = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        size_t start = text->len;
        append(text, random);
        expected[i] = g_ascii_strtod(text->str + start, NULL);
        g_string_append_c(text, (i + 1) % COLUMNS ? ',' : '\n');
    }
    g_autoptr(Table) table = parse_text(text->str);
    g_assert_cmpuint(table->values.rows * table->values.columns, ==, count);
    g_assert_cmpmem(table->values.values, count * sizeof(double), expected, count * sizeof(double));
}

static void numbers_are_correctly_rounded(void)
{
    assert_correctly_rounded(append_random_number);
    assert_correctly_rounded(append_near_tie);
}

// Its name holds what looks like further rows, so that chunks begin inside quotes.
static char *awkward_name(size_t row, const char *separator)
{
    if (row % 3 == 0)
        return g_strdup_printf("n%zu", row);
    return g_strdup_printf("n%zu\nm%s1%s2%sa\n\"q\"", row, separator, separator, separator);
}

static char *untidy_file(const char *separator, const char *line_end)
{
    const char *const extras[] = {"", "# it's \"odd", "  "};
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    GString *text = g_string_new(NULL);
    for (size_t row = 0; row < ROWS; row++) {
        g_autofree char *plain = awkward_name(row, separator);
        g_autoptr(GString) name = g_string_new(plain);
        g_string_replace(name, "\"", "\"\"", 0);
        const char *quote = row % 3 ? "\"" : "";
        g_string_append_printf(text, "%s%s%s%s-%zu.5%s%s%s%c%s%s", quote, name->str, quote,
                               separator, row, separator, row % 7 ? "\"25\"" : "NA", separator,
                               "abc"[row % 3], row % 11 == 5 ? separator : "", line_end);
        if (g_rand_int_range(random, 0, 50) == 0)
            g_string_append_printf(text, "%s%s", extras[row % G_N_ELEMENTS(extras)], line_end);
    }
    return g_string_free(text, FALSE);
}

static void assert_untidy_file_is_read(const char *separator, const char *line_end)
{
    g_autofree char *text = untidy_file(separator, line_end);
    g_autoptr(Table) table = parse_text(text);
    g_assert_cmpuint(table->values.rows, ==, ROWS);
    g_assert_cmpuint(table->values.columns, ==, 2);
    for (size_t row = 0; row < ROWS; row++) {
        const double *values = matrix_row(table->values, row);
        g_autofree char *expected = awkward_name(row, separator);
        g_autoptr(GString) name = g_string_new(NULL);
        table_append_row_name(table, row, name);
        g_assert_cmpstr(name->str, ==, expected);
        g_assert_cmpfloat(values[0], ==, -0.5 - (double)row);
        g_assert_true(row % 7 ? values[1] == 25 : isnan(values[1]));
        g_assert_cmpint(table->classes[row], ==, row % 3);
    }
}

static void untidy_files_survive_the_seams(void)
{
    assert_untidy_file_is_read(",", "\n");
    assert_untidy_file_is_read(";", "\r\n");
    assert_untidy_file_is_read("\t", "\r");
    assert_untidy_file_is_read("  ", "\n");
}

// Rows of two measurements and `usual`, except for a few with `odd` that the survey does not meet.
static void assert_with_odd_rows(const char *header, const char *const usual[2], const char *odd,
                                 const char *expected)
{
    g_autoptr(GString) text = g_string_new(header);
    for (size_t row = 1; row <= ROWS; row++)
        g_string_append_printf(text, "%zu.25,%zu.125,%s\n", row, row % 97,
                               row == 12345 || row == 23456 ? odd : usual[row % 2]);
    for (int threads = 1; threads <= 4; threads += 3) {
        omp_set_num_threads(threads);
        assert_reads_as(text->str, text->len, &(TableOptions){0}, expected);
    }
}

static void the_earliest_fault_is_reported(void)
{
    const char *const numbers[] = {"0.5", "1.5"};
    assert_with_odd_rows("x,y,z\n", numbers, "oops", "!line 12346, column 3");
    assert_with_odd_rows("", numbers, "1e400", "!line 12345, column 3");
    assert_with_odd_rows("", numbers, "1,2", "!line 12345, column 4");
    assert_with_odd_rows("", numbers, "1.2.3", "!line 12345, column 3");
    assert_with_odd_rows("", numbers, "-.", "!line 12345, column 3");
}

static void later_rows_overturn_the_survey(void)
{
    assert_with_odd_rows("x,y,z\n", (const char *[]){"", ""}, "5", "FFF:...");
    assert_with_odd_rows("", (const char *[]){"0", "1"}, "2", "FFL:...");
    assert_with_odd_rows("", (const char *[]){"0", "1"}, "0.5", "FFF:...");
    assert_with_odd_rows("", (const char *[]){"0", "1"}, "oops", "!line 12345, column 3");
    assert_with_odd_rows("", (const char *[]){"0", "0"}, "1", "FFL:...");
}

static void too_many_classes_are_refused(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int row = 0; row <= TABLE_MOST_CLASSES; row++)
        g_string_append_printf(text, "0.5,c%d\n", row);
    assert_reads_as(text->str, text->len, &(TableOptions){.label = "last"}, "!limit on classes");
}

static char *wide_file(size_t columns)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < 2 * columns; i++)
        g_string_append_printf(text, "%zu.5%c", i, (i + 1) % columns ? ',' : '\n');
    return g_string_free(text, FALSE);
}

static void columns_are_read_up_to_the_limit(void)
{
    g_autofree char *widest = wide_file(TABLE_MOST_COLUMNS);
    g_autoptr(Table) table = parse_text(widest);
    g_assert_cmpuint(table->values.columns, ==, TABLE_MOST_COLUMNS);
    g_assert_cmpfloat(matrix_row(table->values, 1)[0], ==, TABLE_MOST_COLUMNS + 0.5);
    g_autofree char *too_wide = wide_file(TABLE_MOST_COLUMNS + 10);
    assert_reads_as(too_wide, strlen(too_wide), &(TableOptions){0}, "!100,000 columns");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/large/numbers-are-correctly-rounded", numbers_are_correctly_rounded);
    g_test_add_func("/large/untidy-files-survive-the-seams", untidy_files_survive_the_seams);
    g_test_add_func("/large/the-earliest-fault-is-reported", the_earliest_fault_is_reported);
    g_test_add_func("/large/later-rows-overturn-the-survey", later_rows_overturn_the_survey);
    g_test_add_func("/large/too-many-classes-are-refused", too_many_classes_are_refused);
    g_test_add_func("/large/columns-are-read-up-to-the-limit", columns_are_read_up_to_the_limit);
    return g_test_run();
}
