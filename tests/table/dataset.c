#include "examples.h"

static const char gappy[] = "a,Blood Pressure,2020,note,class\n"
                            "1,10,,p,x\n"
                            "2,,,q,y\n"
                            "3,50,,r,z\n"
                            "4,60,7,s,x\n";

static Dataset *choose(const char *text, const char *features, MissingRule missing, GError **error)
{
    g_autoptr(Table) table = parse_text(text);
    return dataset_new(table, &(DatasetOptions){features, missing}, error);
}

static void assert_values(const Dataset *dataset, const double *expected, size_t count)
{
    Matrix values = dataset->values;
    g_assert_cmpmem(values.values, values.rows * values.columns * sizeof(double), expected,
                    count * sizeof(double));
}

static void all_features_share_the_tables_memory(void)
{
    const char *const lists[] = {NULL, "all", "1-3", "1,2-3,2", "X, y,z"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autoptr(Dataset) dataset = choose("x,y,z\n1,2,3\n", lists[i], MISSING_DROP, NULL);
        g_assert_true(dataset->all_features);
        g_assert_true(dataset->values.values == dataset->table->values.values);
    }
}

static void features_come_in_the_order_given(void)
{
    g_autoptr(Dataset) dataset = choose("x,y,z\n1,2,3\n4,5,7\n", "z,1,z", MISSING_DROP, NULL);
    assert_values(dataset, (double[]){3, 1, 7, 4}, 4);
    g_assert_cmpstr(dataset_feature_name(dataset, 0), ==, "z");
}

static void a_likely_id_is_clustered_only_when_named(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int row = 0; row < 40; row++)
        g_string_append_printf(text, "%d,%d.5,%d.25\n", 842302 + row * 7919 % 1000, row, row % 7);
    g_autoptr(Dataset) usual = choose(text->str, NULL, MISSING_DROP, NULL);
    g_assert_cmpuint(usual->values.columns, ==, 2);
    g_assert_cmpfloat(usual->values.values[0], ==, 0.5);
    g_autoptr(Dataset) named = choose(text->str, "1-3", MISSING_DROP, NULL);
    g_assert_cmpfloat(named->values.values[0], ==, 842302);
}

static void only_chosen_features_cost_rows(void)
{
    g_autoptr(Dataset) dataset = choose(gappy, "a,blood_pressure", MISSING_DROP, NULL);
    assert_values(dataset, (double[]){1, 10, 3, 50, 4, 60}, 6);
    g_assert_cmpuint(dataset->dropped_rows, ==, 1);
    g_assert_cmpuint(dataset_table_row(dataset, 1), ==, 2);
    g_assert_cmpstr(dataset->table->class_names[dataset->classes[1]], ==, "z");
    assert_contains(g_ptr_array_index(dataset->notices, 0), "left out 1 of 4 rows");
}

static void means_fill_the_gaps(void)
{
    g_autoptr(Dataset) dataset = choose(gappy, "2,2020", MISSING_MEAN, NULL);
    assert_values(dataset, (double[]){10, 7, 40, 7, 50, 7, 60, 7}, 8);
    g_assert_cmpuint(dataset->filled_cells, ==, 4);
}

static void losing_most_rows_names_the_columns(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(choose(gappy, NULL, MISSING_DROP, &error));
    g_assert_error(error, KREEL_ERROR, ERROR_FAILED);
    assert_contains(error->message, "3 in \"2020\", 1 in \"Blood Pressure\"");
}

static void wrong_lists_are_explained(void)
{
    const char *const cases[][2] = {
        {"0", "from 1 to 3"},
        {"2-4", "from 1 to 3"},
        {"99999999999999999999999", "from 1 to 3"},
        {"3-1", "backwards"},
        {",", "-f takes"},
        {"blod pressure", "did you mean \"Blood Pressure\"?"},
        {"class", "is the label"},
        {"note", "names the rows"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(choose(gappy, cases[i][0], MISSING_DROP, &error));
        g_assert_error(error, KREEL_ERROR, ERROR_USAGE);
        assert_contains(error->message, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dataset/all-features-share-the-tables-memory",
                    all_features_share_the_tables_memory);
    g_test_add_func("/dataset/features-come-in-the-order-given", features_come_in_the_order_given);
    g_test_add_func("/dataset/only-chosen-features-cost-rows", only_chosen_features_cost_rows);
    g_test_add_func("/dataset/a-likely-id", a_likely_id_is_clustered_only_when_named);
    g_test_add_func("/dataset/means-fill-the-gaps", means_fill_the_gaps);
    g_test_add_func("/dataset/losing-most-rows-names-the-columns",
                    losing_most_rows_names_the_columns);
    g_test_add_func("/dataset/wrong-lists-are-explained", wrong_lists_are_explained);
    return g_test_run();
}
