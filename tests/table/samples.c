#include "table/samples.h"

#include "examples.h"

static Table *read_sample(const char *name, TableOptions options)
{
    g_autofree char *path = g_strconcat(SAMPLE_PREFIX, name, NULL);
    g_autoptr(GError) error = NULL;
    Table *table = table_read(path, &options, NULL, &error);
    g_assert_no_error(error);
    return table;
}

static void test_each_has_its_classes_and_needs_no_guess(void)
{
    for (const BuiltinSample *sample = builtin_samples; sample->name; sample++) {
        g_autoptr(Table) table = read_sample(sample->name, (TableOptions){0});
        bool picture = g_str_equal(sample->name, "balloons");
        g_assert_cmpuint(table->picture_width, ==, picture ? 360 : 0);
        size_t classes = picture || g_str_equal(sample->name, "uniform") ? 0
                         : g_str_equal(sample->name, "outliers")         ? sample->k + 1
                                                                         : sample->k;
        g_assert_cmpuint(table->class_count, ==, classes);
        g_assert_cmpuint(table->values.columns + (classes > 0), ==, table->column_count);
        g_assert_cmpuint(table->notices->len, ==, 0);
        g_assert_false(table->first_in_doubt);
    }
}

// Lessons quote their figures, so the rows may never change.
static void test_the_rows_are_the_same_everywhere(void)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);
    for (const BuiltinSample *sample = builtin_samples; sample->name; sample++) {
        g_autoptr(GBytes) csv = samples_file(sample->name, NULL);
        if (!sample->file)
            g_checksum_update(digest, g_bytes_get_data(csv, NULL), (gssize)g_bytes_get_size(csv));
    }
    g_assert_cmpstr(g_checksum_get_string(digest), ==, "95cdd50b1d9475a9efc4f9d9e4bbb11d");
}

static void test_iris_has_fishers_means(void)
{
    static const double setosa[] = {5.006, 3.428, 1.462, 0.246};
    g_autoptr(Table) table = read_sample("Iris", (TableOptions){0});
    g_assert_cmpuint(table->values.rows, ==, 150);
    for (size_t feature = 0; feature < G_N_ELEMENTS(setosa); feature++) {
        double sum = 0;
        for (size_t row = 0; row < table->values.rows; row++)
            sum += table->classes[row] == 0 ? matrix_row(table->values, row)[feature] : 0;
        g_assert_cmpfloat_with_epsilon(sum / 50, setosa[feature], 1e-9);
    }
}

static void test_the_readers_options_apply(void)
{
    g_autoptr(Table) table = read_sample("moons", (TableOptions){.label = "none"});
    g_assert_null(table->classes);
}

static void test_an_unknown_name_lists_them(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(table_read("sample:moon", &(TableOptions){0}, NULL, &error));
    for (const BuiltinSample *sample = builtin_samples; sample->name; sample++)
        assert_contains(error->message, sample->name);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/samples/classes", test_each_has_its_classes_and_needs_no_guess);
    g_test_add_func("/samples/same", test_the_rows_are_the_same_everywhere);
    g_test_add_func("/samples/iris", test_iris_has_fishers_means);
    g_test_add_func("/samples/options", test_the_readers_options_apply);
    g_test_add_func("/samples/unknown", test_an_unknown_name_lists_them);
    return g_test_run();
}
