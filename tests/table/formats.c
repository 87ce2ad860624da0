#include "examples.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

static const Example arff[] = {
    {"last attribute is the class",
     "% note\n@RELATION r\n@attribute 'a b' REAL\n@attribute n {1,2}\n@attribute c{x,'y, "
     "z'}\n@DATA\n1.5,1,x\n% note\n?, 2, 'y, z'\n",
     .expected = "FTL: 1.5 x; ? y, z"},
    {"class by name",
     "@relation r\n@attribute class {0,1}\n@attribute x numeric\n@data\n0,5\n1,6\n",
     .expected = "LF: 5 0; 6 1"},
    {"word in a numeric attribute",
     "@relation r\n@attribute x real\n@attribute y real\n@data\n1,a\n",
     .expected = "!line 5, column 2"},
    {"sparse rows",
     "@relation r\n@attribute x real\n@attribute y real\n@attribute c {p,'q, r'}\n@data\n{0 1.5, 2 "
     "'q, r'}\n{}\n{ 1 ? }\n4,5,p\n",
     .expected = "FFL: 1.5 0 q, r; 0 0 p; 0 ? p; 4 5 p"},
    {"sparse index out of range",
     "@relation r\n@attribute x real\n@attribute y real\n@data\n{0 1}\n{2 1}\n",
     .expected = "!line 6: a sparse row"},
    {"sparse index repeated",
     "@relation r\n@attribute x real\n@attribute y real\n@data\n{0 1, 0 2}\n",
     .expected = "!line 5: a sparse row"},
    {"word in a sparse row", "@relation r\n@attribute x real\n@attribute y real\n@data\n{1 a}\n",
     .expected = "!line 5, column 2"},
    {"comments weights and both kinds of row",
     "@relation r\n@attribute x real % cm\n@attribute c {p,'5%'} % kinds\n@data\n1,p % "
     "note\n2,'5%',{0.5}\n{0 3}, {2}\n",
     .expected = "FL: 1 p; 2 5%; 3 p"},
    {"no data", "@relation r\n@attribute x real\n", .expected = "!no @data"},
};

static const Example libsvm[] = {
    {"absent values are zeros", "+1 1:5 3:.5 # note\n-1\n1 qid:4 2:7\n",
     .expected = "LFFF: 5 0 0.5 1; 0 0 0 -1; 0 7 0 1"},
    {"indices from zero", "1 0:5 1:6\n2 1:7\n", .expected = "LFF: 5 6 1; 0 7 2"},
    {"a measurement is no class", "0.5 1:5\n0.7 1:6\n", .expected = "TF: 5; 6"},
    {"huge index", "1 1:5 99999999999999999999999:1\n",
     .expected = "!line 1, column 3: \"99999999999999999999999:1\" has an index past"},
    {"repeated index", "1 1:5 1:6\n", .expected = "!repeats an index"},
    {"stray word", "1 1:5\n2 1:x\n", .expected = "!line 2, column 2"},
    {"times are not pairs", "1 10:30 5\n2 11:45 6\n", .expected = "FNF: 10:30=1 5; 11:45=2 6"},
};

static void assert_npy(const char *type, const char *order, const char *shape, const void *data,
                       size_t size, const char *expected)
{
    g_autofree char *header = g_strdup_printf(
        "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", type, order, shape);
    g_autoptr(GString) file = g_string_new("\x93NUMPY\1");
    g_string_append_len(file, ((char[]){0, (char)strlen(header), 0}), 3);
    g_string_append(file, header);
    g_string_append_len(file, data, (gssize)size);
    assert_reads_as(file->str, file->len, &(TableOptions){0}, expected);
}

static void npy_types_and_orders(void)
{
    const double doubles[] = {1.5, 2, NAN, 4, 5, -6};
    assert_npy("=f8", "False", "(2, 3)", doubles, sizeof doubles, "FFF: 1.5 2 ?; 4 5 -6");
    assert_npy("=f8", "True", "(2, 3)", doubles, sizeof doubles, "FFF: 1.5 ? 5; 2 4 -6");
    assert_npy("=f4", "False", "(2,)", (float[]){0.25F, -3}, 8, "F: 0.25; -3");
    assert_npy("<f2", "False", "(1, 2)", "\0\x3E\0\xC4", 4, "FF: 1.5 -4");
    assert_npy(">i2", "False", "(1, 2)", "\1\0\xFF\xFE", 4, "FF: 256 -2");
    assert_npy("<u4", "False", "(1, 1)", "\0\0\0\x80", 4, "F: 2147483648");
    assert_npy("|i1", "False", "(1, 2)", "\xFF\7", 2, "FF: -1 7");
    assert_npy("|u1", "False", "(1, 2)", "\xFF\7", 2, "FF: 255 7");
}

static void npy_label_is_not_clustered(void)
{
    const double values[] = {1.5, 2, 0, 2.5, 3, 1, 3.5, 5, 0, 4.5, 7, 1};
    assert_npy("=f8", "False", "(4, 3)", values, sizeof values,
               "FFL: 1.5 2 0; 2.5 3 1; 3.5 5 0; 4.5 7 1");
}

static void npy_pixel_is_no_label(void)
{
    const int32_t values[] = {9, 2, 0, 3, 3, 1, 7, 5, 0, 4, 7, 1};
    assert_npy("=i4", "False", "(4, 3)", values, sizeof values, "FFF:...");
}

static void a_vast_sparse_table_is_refused(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int row = 0; row < 20000; row++)
        g_string_append(text, "1 99999:1\n");
    assert_reads_as(text->str, text->len, &(TableOptions){0}, "!limit on cells");
}

static void npy_faults_are_named(void)
{
    const double values[] = {1, 2, 3, INFINITY};
    assert_npy("=f8", "False", "(2, 2)", values, sizeof values, "!row 2, column 2 is infinite");
    assert_npy("=f8", "False", "(1000000000, 2)", values, sizeof values, "!too short");
    assert_npy("=f8", "False", "(4611686018427387904, 4)", values, sizeof values, "!the limit");
    assert_npy("=f8", "False", "(0, 2)", values, 0, "!no rows");
    assert_npy("=f8", "False", "(1, 2, 2)", values, sizeof values, "!not 2-D");
    assert_npy("<c16", "False", "(1, 2)", values, sizeof values, "!plain numbers");
}

static void assert_points_read_as(const char *labels, const char *class_from, const char *expected)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *points_path = g_build_filename(folder, "set.points", NULL);
    g_autofree char *labels_path = g_build_filename(folder, "set.labels", NULL);
    g_assert_true(
        g_file_set_contents(points_path, "1.5 2 0\n2.5 3 1\n3.5 5 0\n4.5 7 1\n", -1, NULL));
    g_assert_true(g_file_set_contents(labels_path, labels, -1, NULL));
    g_autoptr(GError) error = NULL;
    g_autoptr(Table) table =
        table_read(points_path, &(TableOptions){.class_from = class_from}, NULL, &error);
    assert_table_is(table, error, expected);
    if (table)
        g_assert_cmpstrv(table->inputs, ((const char *[]){points_path, labels_path, NULL}));
    g_assert_cmpint(g_remove(points_path) | g_remove(labels_path) | g_rmdir(folder), ==, 0);
}

static void labels_beside_points(void)
{
    assert_points_read_as("3a\r\n4a\r\n3b\r\n4b", NULL, "FFF: 3a=1.5 2 0; 4a=2.5 3 1;...");
    assert_points_read_as("3a\n4a\n3b\n4b\n\n", "[0-9]", "FFF: 3a=1.5 2 0 3; 4a=2.5 3 1 4;...");
    assert_points_read_as("p\n\nq\np\n", NULL, "FFF: p=1.5 2 0 p; 2=2.5 3 1 ?;...");
    assert_points_read_as("kind\np\nq\n\"p\"\nq\n", NULL,
                          "FFF: p=1.5 2 0 p; q=2.5 3 1 q; p=3.5 5 0 p;...");
    assert_points_read_as(",kind\n0,p\n1,q\n2,p\n3,q\n", NULL, "FFF: p=1.5 2 0 p; q=2.5 3 1 q;...");
    assert_points_read_as("p\nq\np\nq\np\n", NULL, "!4 rows, but 5 labels");
    assert_points_read_as("a\nb\nc\n", NULL, "!4 rows, but 3 labels");
}

static void built_in_data_is_the_shipped_file(void)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "data", "diabetes.csv", NULL);
    g_autoptr(Table) file = table_read(path, &(TableOptions){0}, NULL, NULL);
    g_autoptr(Table) table = table_read(NULL, &(TableOptions){0}, NULL, NULL);
    size_t size = sizeof(double[768][8]);
    assert_table_is(file, NULL, "LFFFFFFFF: 6 148 72 35 0 33.6 0.627 50 -1;...");
    g_assert_cmpuint(table->values.rows, ==, 768);
    g_assert_cmpmem(table->values.values, size, file->values.values, size);
    g_assert_cmpstr(file->feature_names[1], ==, "feature 2");
    g_assert_cmpstr(table->feature_names[1], ==, "glucose");
    g_assert_cmpstr(table->feature_names[5], ==, "bmi");
    g_assert_cmpstr(table->label_name, ==, "class");
    g_assert_cmpuint(table->notices->len, ==, 0);
}

static void classes_sort_as_numbers_then_words(void)
{
    g_autoptr(Table) table = parse_text("x,class\n1,10\n2,b\n3,9\n4,a\n5,-1\n");
    g_assert_cmpstrv(table->class_names, ((const char *[]){"-1", "9", "10", "a", "b", NULL}));
}

static void a_doubtful_header_is_reported(void)
{
    g_autoptr(Table) table = parse_text("1.2.3\n1\n2\n");
    assert_contains(g_ptr_array_index(table->notices, 0), "line 1 is taken for the header");
}

static void lookalike_classes_stay_apart(void)
{
    g_autoptr(Table) table = parse_text("x,class\n1,male\n2,Male.\n");
    g_assert_cmpuint(table->class_count, ==, 2);
}

static void unreadable_paths_are_named(void)
{
    const char *const paths[] = {"no such file.csv", g_get_tmp_dir()};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(table_read(paths[i], &(TableOptions){0}, NULL, &error));
        assert_contains(error->message, paths[i]);
    }
}

static void reading_can_be_cancelled(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(table_read(NULL, &(TableOptions){0}, &(Job){.cancelled = true}, &error));
    g_assert_error(error, KREEL_ERROR, ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    examples_add("arff", arff, G_N_ELEMENTS(arff));
    examples_add("libsvm", libsvm, G_N_ELEMENTS(libsvm));
    g_test_add_func("/npy/types-and-orders", npy_types_and_orders);
    g_test_add_func("/npy/label-is-not-clustered", npy_label_is_not_clustered);
    g_test_add_func("/npy/pixel-is-no-label", npy_pixel_is_no_label);
    g_test_add_func("/libsvm/a-vast-sparse-table-is-refused", a_vast_sparse_table_is_refused);
    g_test_add_func("/npy/faults-are-named", npy_faults_are_named);
    g_test_add_func("/files/labels-beside-points", labels_beside_points);
    g_test_add_func("/files/built-in-data-is-the-shipped-file", built_in_data_is_the_shipped_file);
    g_test_add_func("/files/classes-sort-as-numbers-then-words",
                    classes_sort_as_numbers_then_words);
    g_test_add_func("/files/a-doubtful-header-is-reported", a_doubtful_header_is_reported);
    g_test_add_func("/files/lookalike-classes-are-reported", lookalike_classes_stay_apart);
    g_test_add_func("/files/unreadable-paths-are-named", unreadable_paths_are_named);
    g_test_add_func("/files/reading-can-be-cancelled", reading_can_be_cancelled);
    return g_test_run();
}
