// Small tables as people type them. None may lose a row, and hardly any may be refused.
#include "examples.h"

#include "util/text.h"

#include <string.h>

enum { TABLES = 20000, SEED = 3 };

typedef struct {
    int least, most;
    double unit;
} Scale;

static int pick(GRand *random, int least, int most)
{
    return g_rand_int_range(random, least, most + 1);
}

// Flags, ratings, digits, marks, halves, tens, measurements and signed numbers.
static Scale pick_scale(GRand *random)
{
    static const Scale scales[] = {{0, 1, 1},     {1, 5, 1},        {0, 9, 1},      {1, 10, 1},
                                   {0, 20, 1},    {0, 100, 1},      {1, 1000, 1},   {0, 20, 0.5},
                                   {1, 10, 10},   {0, 100, 0.1},    {0, 100, 0.01}, {-5, 5, 1},
                                   {150, 200, 1}, {-300, 300, 0.01}};
    return scales[pick(random, 0, G_N_ELEMENTS(scales) - 1)];
}

// Half of the tables have clusters, one after the other.
static void type_table(GString *text, GRand *random, int rows)
{
    const char *separator = (const char *[]){",", ", ", "\t", " ", ";"}[pick(random, 0, 4)];
    int columns = pick(random, 1, 6);
    int naming = pick(random, 0, 2);
    int clusters = g_rand_boolean(random) ? 1 : pick(random, 2, 3);
    bool header = g_rand_boolean(random);
    Scale scales[6];
    bool one_scale = g_rand_boolean(random);
    int centres[3][6] = {0};
    for (int i = 0; i < columns; i++) {
        scales[i] = one_scale && i > 0 ? scales[0] : pick_scale(random);
        for (int cluster = 0; cluster < clusters; cluster++)
            centres[cluster][i] = pick(random, scales[i].least, scales[i].most);
    }
    for (int row = -header; row < rows; row++) {
        if (naming > 0 && row < 0)
            g_string_append_printf(text, "Punkt%s", separator);
        else if (naming > 0)
            g_string_append_printf(text, naming == 1 ? "%c%s" : "P%d%s",
                                   naming == 1 ? 'A' + row : row + 1, separator);
        for (int i = 0; i < columns; i++) {
            Scale scale = scales[i];
            int spread = (scale.most - scale.least) / 10 + 1;
            int steps = clusters == 1
                            ? pick(random, scale.least, scale.most)
                            : centres[MAX(row, 0) * clusters / rows][i] + pick(random, 0, spread);
            g_string_append(text, row < 0 ? (char[]){"xyzuvw"[i], 0}
                                          : text_number(steps * scale.unit, 6).text);
            g_string_append(text, i + 1 < columns ? separator : "\n");
        }
    }
}

static void typed_tables_are_read_whole(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autoptr(GString) text = g_string_new(NULL);
    int tables = g_test_thorough() ? 50 * TABLES : TABLES;
    int refused = 0;
    for (int i = 0; i < tables; i++) {
        int rows = pick(random, 3, 15);
        type_table(g_string_truncate(text, 0), random, rows);
        g_autoptr(GError) error = NULL;
        g_autoptr(Table) table = table_parse(text->str, text->len, &(TableOptions){0}, &error);
        if (!table) {
            refused++;
            g_test_message("%s, in\n%s", error->message, text->str);
            g_assert_nonnull(error_remedies(error)->option);
        } else if (table->values.rows != (size_t)rows || table->usual_rows) {
            g_test_fail_printf("a row is lost from\n%s", text->str);
        }
    }
    g_test_message("refused %d of %d", refused, tables);
    g_assert_cmpint(refused, <, tables / 1000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/typed/tables-are-read-whole", typed_tables_are_read_whole);
    return g_test_run();
}
