#include "method/tree/tree.h"

#include <string.h>

static void append_listed(const void *names, size_t row, GString *out)
{
    g_string_append(out, ((const char *const *)names)[row]);
}

static void append_x(G_GNUC_UNUSED const void *source, G_GNUC_UNUSED size_t row, GString *out)
{
    g_string_append_c(out, 'x');
}

static void test_the_nine_points_give_the_labs_tree(void)
{
    double values[] = {0.9, 0.8, 0.1, 0.9, 0.1, 0.6, 0.1, 0.1, 0.1, 0.8, 0.9, 0.2, 0.8, 0.0,
                       0.5, 0.0, 0.0, 0.2, 0.9, 0.9, 0.3, 0.2, 0.0, 0.0, 0.5, 0.5, 0.5};
    const char *names[] = {"a1", "b1", "c1", "a2", "b2", "c2", "a3", "c3", "d1"};
    for (Linkage linkage = LINKAGE_CENTROID; linkage <= LINKAGE_MEDIAN; linkage++) {
        g_autoptr(Tree) tree = tree_build((Matrix){values, 9, 3}, linkage, NULL, NULL);
        g_autoptr(GString) text = g_string_new(NULL);
        tree_append_nested(tree, tree_root(tree), (RowNamer){append_listed, names}, text);
        g_assert_cmpstr(text->str, ==,
                        "('cl7', ('cl4', ('cl2', 'c2', 'c1'), 'c3'), ('cl6', ('cl3', ('cl0', "
                        "'a3', 'a2'), 'a1'), ('cl5', ('cl1', 'b1', 'b2'), 'd1')))");
    }
}

static void test_names_are_quoted_as_python_does(void)
{
    const char *names[] = {"it's", "'a' \"b\"", "a\\b\t\n", "\x1b[2J", "é\u200b\u00a0", ""};
    const char *wanted[] = {"\"it's\"",   "'\\'a\\' \"b\"'", "'a\\\\b\\t\\n'",
                            "'\\x1b[2J'", "'é\\u200b\\xa0'", "''"};
    const Tree tree = {.rows = G_N_ELEMENTS(names)};
    for (size_t row = 0; row < tree.rows; row++) {
        g_autoptr(GString) text = g_string_new(NULL);
        tree_append_nested(&tree, row, (RowNamer){append_listed, names}, text);
        g_assert_cmpstr(text->str, ==, wanted[row]);
    }
}

static void test_newick_quotes_names_and_keeps_an_inversion(void)
{
    const char *names[] = {"it's", "a,b:(c);", "x\ny"};
    const Tree tree = {.rows = 3, .merges = (Merge[]){{0, 1, 1, 2, false}, {2, 3, 0.75, 3, true}}};
    g_autoptr(GString) text = g_string_new(NULL);
    tree_append_newick(&tree, (RowNamer){append_listed, names}, text);
    g_assert_cmpstr(text->str, ==, "(('it''s':1,'a,b:(c);':1):-0.25,'x y':0.75);");
}

static void test_a_very_deep_tree_is_written(void)
{
    enum { ROWS = 300000 };
    g_autofree Merge *merges = g_new(Merge, ROWS - 1);
    for (uint32_t i = 0; i + 1 < ROWS; i++)
        merges[i] = (Merge){i + 1, i == 0 ? 0 : ROWS + i - 1, 0, i + 2, true};
    g_autoptr(GString) text = g_string_new(NULL);
    tree_append_newick(&(Tree){.rows = ROWS, .merges = merges}, (RowNamer){append_x, NULL}, text);
    g_assert_cmpuint(strspn(text->str, "("), ==, ROWS - 1);
    g_assert_cmpuint(text->len, ==, (ROWS - 1) * strlen("(:0,'x':0)") + strlen("'x';"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/notation/the-nine-points-give-the-labs-tree",
                    test_the_nine_points_give_the_labs_tree);
    g_test_add_func("/notation/names-are-quoted-as-python-does",
                    test_names_are_quoted_as_python_does);
    g_test_add_func("/notation/newick-quotes-names-and-keeps-an-inversion",
                    test_newick_quotes_names_and_keeps_an_inversion);
    g_test_add_func("/notation/a-very-deep-tree-is-written", test_a_very_deep_tree_is_written);
    return g_test_run();
}
