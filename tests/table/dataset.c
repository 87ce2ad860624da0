#include "examples.h"

#include "table/selection.h"

#include <string.h>

static const char gappy[] = "a,Blood Pressure,2020,note,class\n"
                            "1,10,,p,x\n"
                            "2,,,q,y\n"
                            "3,50,,r,z\n"
                            "4,60,7,s,x\n";

static Dataset *choose(const char *text, const char *features, MissingRule missing, GError **error)
{
    g_autoptr(Table) table = parse_text(text);
    return dataset_new(table, &(DatasetOptions){.features = features, .missing = missing}, error);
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
    g_autoptr(Dataset) dataset = choose(gappy, "1,2", MISSING_MEAN, NULL);
    assert_values(dataset, (double[]){1, 10, 2, 40, 3, 50, 4, 60}, 8);
    g_assert_cmpuint(dataset->filled_cells, ==, 1);
}

static void zeros_fill_the_gaps(void)
{
    g_autoptr(Dataset) dataset = choose(gappy, "2,2020", MISSING_ZERO, NULL);
    assert_values(dataset, (double[]){10, 0, 0, 0, 50, 0, 60, 7}, 8);
}

static void a_row_with_no_values_is_never_clustered(void)
{
    static const char text[] = "n,x,y\na,1,\nb,,\nc,3,8\n";
    g_autoptr(Dataset) means = choose(text, NULL, MISSING_MEAN, NULL);
    assert_values(means, (double[]){1, 8, 3, 8}, 4);
    g_assert_cmpuint(means->filled_cells, ==, 1);
    g_autoptr(Dataset) zeros = choose(text, NULL, MISSING_ZERO, NULL);
    assert_values(zeros, (double[]){1, 0, 3, 8}, 4);
    g_assert_cmpuint(zeros->dropped_rows, ==, 1);
}

static const char lands[] = "land,x\nWorld,9\nChad,1\nSum,5\nNew Zealand,2\nNew Guinea,3\nSum,7\n";

// The rows' only feature, or the message.
static void assert_rows(const char *text, const char *list, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Table) table = table_parse(text, strlen(text), &(TableOptions){.rows = list}, &error);
    g_autoptr(Dataset) dataset = table ? dataset_new(table, &(DatasetOptions){0}, &error) : NULL;
    if (!dataset) {
        assert_contains(error->message, expected);
        return;
    }
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t row = 0; row < dataset->values.rows; row++)
        g_string_append_printf(found, "%g;", matrix_row(dataset->values, row)[0]);
    g_assert_cmpstr(found->str, ==, expected);
    g_assert_cmpuint(dataset->values.rows + dataset->dropped_rows, ==, table->values.rows);
}

static void rows_are_chosen_as_features_are(void)
{
    assert_rows(lands, "all,-world,-Sum", "1;2;3;");
    assert_rows(lands, "-1", "1;5;2;3;7;");
    assert_rows(lands, "4-5,Chad", "1;2;3;");
    assert_rows(lands, "new*", "2;3;");
    assert_rows(lands, "all,-Wrld", "did you mean \"World\"?");
    assert_rows(lands, "2-7", "the rows go from 1 to 6");
    assert_rows(lands, "1,-1", "leaves some row");
}

static void rows_that_are_left_out_may_hold_anything(void)
{
    static const char text[] = "n,x,y\na,1,2\nb,2,oops\nc,4,1\nd,3,3\nMean,2.3\np < 0.05,1,2,3\n";
    assert_rows(text, "1-4,-b", "1;4;3;");
    assert_rows(text, "1-4", "line 3, column 3");
    assert_rows(text, "all,-b,-6", "line 6, column 3");
}

static void a_row_is_found_by_number_or_name(void)
{
    g_autoptr(Table) table =
        table_parse(lands, strlen(lands), &(TableOptions){.rows = "all"}, NULL);
    size_t row;
    g_assert_true(row_find(table, "--init-rows", "6", &row, NULL));
    g_assert_cmpuint(row, ==, 5);
    g_assert_true(row_find(table, "--init-rows", "chad", &row, NULL));
    g_assert_cmpuint(row, ==, 1);
    g_assert_false(row_find(table, "--init-rows", "0", &row, NULL));
    g_assert_false(row_find(table, "--init-rows", "Sum", &row, NULL));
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
        {"z*", "no feature matches"},
        {"all,-1-3", "-f takes"},
        {"note", "names the rows"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(choose(gappy, cases[i][0], MISSING_DROP, &error));
        g_assert_error(error, KREEL_ERROR, ERROR_USAGE);
        assert_contains(error->message, cases[i][1]);
    }
}

static const char shoppers[] = "id,mnt_a,town,owns,mnt_b,response\n"
                               "7,1,Rome,True,10,0\n"
                               "8,2,Oslo,false,,1\n"
                               "9,6,Rome,TRUE,30,1\n";

static void assert_features(const Dataset *dataset, const char *expected)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < dataset->values.columns; i++)
        g_string_append_printf(names, "%s%s", i > 0 ? " " : "", dataset_feature_name(dataset, i));
    g_assert_cmpstr(names->str, ==, expected);
}

static void lists_take_patterns_and_exceptions(void)
{
    const char *const cases[][2] = {
        {"all,-response", "mnt_a mnt_b"},
        {"-1", "mnt_b response"},
        {"MNT_*", "mnt_a mnt_b"},
        {"all,-mnt_*,-id,1", "mnt_a response"},
        {"town,1", "town=Oslo town=Rome mnt_a"},
        {"all,owns", "mnt_a mnt_b response owns"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Dataset) dataset = choose(shoppers, cases[i][0], MISSING_MEAN, NULL);
        assert_features(dataset, cases[i][1]);
    }
}

static void text_becomes_zeros_and_ones(void)
{
    g_autoptr(Dataset) dataset = choose(shoppers, "owns,1,town", MISSING_DROP, NULL);
    assert_values(dataset, (double[]){1, 1, 0, 1, 0, 2, 1, 0, 1, 6, 0, 1}, 12);
    const Categories *towns = &dataset->table->columns[2].categories;
    g_assert_cmpstrv(towns->names, ((const char *[]){"Oslo", "Rome", NULL}));
    g_assert_cmpmem(towns->codes, sizeof(int32_t[3]), ((int32_t[]){1, 0, 1}), sizeof(int32_t[3]));
}

static Dataset *match(const char *first, const char *features, const char *next, GError **error)
{
    g_autoptr(Dataset) fitted = choose(first, features, MISSING_DROP, NULL);
    g_autofree FeatureSpec *specs = dataset_describe(fitted);
    TableOptions options = {.wanted = specs, .wanted_count = fitted->values.columns};
    g_autoptr(Table) table = table_parse(next, strlen(next), &options, error);
    return table ? dataset_matching(table, specs, options.wanted_count, MISSING_MEAN, error) : NULL;
}

static void new_rows_are_matched_by_name(void)
{
    g_autoptr(Dataset) one =
        match(shoppers, "mnt_*,town,owns", "owns,more,town,mnt_b,MNT A\n1,5,Bern,,4\n", NULL);
    assert_features(one, "MNT A mnt_b town=Oslo town=Rome owns");
    assert_values(one, (double[]){4, 20, 0, 0, 1}, 5);
    assert_contains(g_ptr_array_index(one->notices, 0), "\"Bern\"");
    g_autoptr(Dataset) text_only = match(shoppers, "town", "x,town\n1,Oslo\n", NULL);
    assert_values(text_only, (double[]){1, 0}, 2);

    g_autoptr(GError) error = NULL;
    g_assert_null(match(shoppers, "mnt_*", "mnt_a,other\n1,2\n", &error));
    assert_contains(error->message, "no column \"mnt_b\"");
}

static void new_rows_are_not_guessed_at(void)
{
    g_autoptr(Dataset) named = match("no,type\n9,0.5\n4,1.5\n", NULL, "no,type\n1,0\n2,1\n", NULL);
    assert_values(named, (double[]){1, 0, 2, 1}, 4);
    g_autoptr(Dataset) years =
        match("name,2019,1990\na,1,2\n", NULL, "1990,2019\n2001,2005\n", NULL);
    assert_values(years, (double[]){2005, 2001}, 2);
    g_autoptr(Dataset) twice = match("x,x\n1,2\n", "2", "x,x\n3,4\n", NULL);
    assert_values(twice, (double[]){4}, 1);
    g_autoptr(Dataset) unlabelled = match("a,1,2\nb,3,4\na,5,7\n", NULL, "8,9\n", NULL);
    assert_values(unlabelled, (double[]){8, 9}, 2);
}

static void distances_are_clustered_only_when_asked(void)
{
    static const char matrix[] = ",a,b,c,d\na,0,1,5,6\nb,1,0,4,5\nc,5,4,0,2\nd,6,5,2,0\n";
    g_autoptr(GError) error = NULL;
    g_assert_null(choose(matrix, NULL, MISSING_DROP, &error));
    assert_contains(error->message, "matrix of distances");
    g_autoptr(Dataset) dataset = choose(matrix, "all", MISSING_DROP, NULL);
    g_assert_cmpuint(dataset->values.rows, ==, 4);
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
    g_test_add_func("/dataset/lists-take-patterns-and-exceptions",
                    lists_take_patterns_and_exceptions);
    g_test_add_func("/dataset/text-becomes-zeros-and-ones", text_becomes_zeros_and_ones);
    g_test_add_func("/dataset/new-rows-are-matched-by-name", new_rows_are_matched_by_name);
    g_test_add_func("/dataset/new-rows-are-not-guessed-at", new_rows_are_not_guessed_at);
    g_test_add_func("/dataset/distances-are-clustered-only-when-asked",
                    distances_are_clustered_only_when_asked);
    g_test_add_func("/dataset/zeros-fill-the-gaps", zeros_fill_the_gaps);
    g_test_add_func("/dataset/a-row-with-no-values-is-never-clustered",
                    a_row_with_no_values_is_never_clustered);
    g_test_add_func("/dataset/rows-are-chosen-as-features-are", rows_are_chosen_as_features_are);
    g_test_add_func("/dataset/rows-that-are-left-out-may-hold-anything",
                    rows_that_are_left_out_may_hold_anything);
    g_test_add_func("/dataset/a-row-is-found-by-number-or-name", a_row_is_found_by_number_or_name);
    return g_test_run();
}
