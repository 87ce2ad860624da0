#include "brute_force.h"
#include "points.h"

#include <math.h>
#include <omp.h>

static Tree *build(Matrix points, Linkage linkage)
{
    g_autoptr(GError) error = NULL;
    Tree *tree = tree_build(points, linkage, NULL, &error);
    g_assert_no_error(error);
    return tree;
}

static void assert_merges(const Tree *tree, const Merge *wanted, double scale, double tolerance)
{
    for (size_t i = 0; i + 1 < tree->rows; i++) {
        const Merge *merge = &tree->merges[i];
        g_assert_cmpuint(merge->left, ==, wanted[i].left);
        g_assert_cmpuint(merge->right, ==, wanted[i].right);
        g_assert_cmpuint(merge->size, ==, wanted[i].size);
        g_assert_cmpfloat(fabs(merge->height / scale - wanted[i].height), <=,
                          tolerance * wanted[i].height);
    }
}

static void assert_brute_force_agrees(Matrix points, Linkage linkage, double tolerance)
{
    g_autoptr(Tree) tree = build(points, linkage);
    g_autofree Merge *wanted = brute_force_merges(points, linkage, NULL);
    assert_merges(tree, wanted, 1, tolerance);
}

static void test_brute_force_agrees(void)
{
    static const size_t sizes[][2] = {{1, 3},   {2, 1},   {3, 2},   {64, 1},
                                      {65, 40}, {200, 2}, {257, 10}};
    for (Shape shape = UNIFORM; shape <= CODED; shape++) {
        for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
            Matrix points = random_points(shape, sizes[i][0], sizes[i][1]);
            for (Linkage linkage = 0; linkage <= LINKAGE_AVERAGE; linkage++)
                assert_brute_force_agrees(points, linkage, 1e-10);
            g_free(points.values);
        }
    }
}

static void test_close_calls_are_settled_in_double_precision(void)
{
    Matrix points = random_points(SPECKS, 300, 3);
    for (Linkage linkage = 0; linkage <= LINKAGE_AVERAGE; linkage++)
        assert_brute_force_agrees(points, linkage, 1e-6);
    g_free(points.values);
}

static void test_ties_still_merge_a_closest_pair(void)
{
    for (size_t columns = 1; columns <= 5; columns++) {
        Matrix points = random_points(LATTICE, 200, columns);
        for (Linkage linkage = 0; linkage <= LINKAGE_AVERAGE; linkage++) {
            g_autoptr(Tree) tree = build(points, linkage);
            g_autofree Merge *wanted = brute_force_merges(points, linkage, tree->merges);
            assert_merges(tree, wanted, 1, 0);
        }
        // These two are exact on a lattice, so that the rule for ties decides everything.
        assert_brute_force_agrees(points, LINKAGE_COMPLETE, 0);
        assert_brute_force_agrees(points, LINKAGE_MEDIAN, 0);
        g_free(points.values);
    }
}

// Prim's method gives the heights of single linkage, in a size that brute force cannot reach.
static void test_large_single_linkage_is_a_minimum_spanning_tree(void)
{
    Matrix points = random_points(CLUMPS, 9000, 3);
    g_autofree double *gaps = g_new(double, points.rows);
    g_autoptr(Tree) tree = build(points, LINKAGE_SINGLE);
    double excess = 0;
    for (size_t i = 0; i + 1 < points.rows; i++) {
        excess += tree->merges[i].height;
        gaps[i] = INFINITY;
    }
    for (size_t outside = points.rows - 1; outside > 0; outside--) {
        size_t nearest = 0;
        for (size_t i = 0; i < outside; i++) {
            double gap = squared_distance(matrix_row(points, i), matrix_row(points, outside), 3);
            gaps[i] = MIN(gaps[i], gap);
            nearest = gaps[i] < gaps[nearest] ? i : nearest;
        }
        excess -= sqrt(gaps[nearest]);
        gaps[nearest] = gaps[outside - 1];
        for (size_t i = 0; i < 3; i++) {
            double value = matrix_row(points, nearest)[i];
            matrix_row(points, nearest)[i] = matrix_row(points, outside - 1)[i];
            matrix_row(points, outside - 1)[i] = value;
        }
    }
    g_assert_cmpfloat_with_epsilon(excess, 0, 1e-8);
    g_free(points.values);
}

static void test_threads_change_nothing(void)
{
    Matrix points = random_points(LATTICE, 4500, 7);
    for (Linkage linkage = 0; linkage <= LINKAGE_GENIE; linkage++) {
        omp_set_num_threads(1);
        g_autoptr(Tree) alone = build(points, linkage);
        omp_set_num_threads(3);
        g_autoptr(Tree) shared = build(points, linkage);
        assert_merges(shared, alone->merges, 1, 0);
    }
    g_free(points.values);
}

static void test_threads_share_a_search_among_very_wide_rows(void)
{
    Matrix points = random_points(CLUMPS, 70, 60000);
    omp_set_num_threads(3);
    assert_brute_force_agrees(points, LINKAGE_WARD, 1e-10);
    g_free(points.values);
}

static void test_huge_tiny_and_far_values_give_the_same_tree(void)
{
    static const double changes[][2] = {{0x1p900, 0}, {0x1p-900, 0}, {1, 0x1p40}};
    Matrix points = random_points(UNIFORM, 100, 2);
    double values[200];
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        points.values[i] = floor(points.values[i] * 0x1p22) / 0x1p12;
    for (Linkage linkage = 0; linkage <= LINKAGE_AVERAGE; linkage++) {
        g_autoptr(Tree) plain = build(points, linkage);
        for (size_t change = 0; change < G_N_ELEMENTS(changes); change++) {
            for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
                values[i] = points.values[i] * changes[change][0] + changes[change][1];
            g_autoptr(Tree) changed = build((Matrix){values, 100, 2}, linkage);
            assert_merges(changed, plain->merges, changes[change][0], 1e-12);
        }
    }
    g_free(points.values);
}

static void test_a_height_past_the_largest_number_is_refused(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(tree_build((Matrix){(double[]){-1.5e308, 1.5e308}, 2, 1}, 0, NULL, &error));
    g_assert_error(error, KREEL_ERROR, ERROR_FAILED);
}

static void test_an_inversion_is_kept_and_cut_by_merge_order(void)
{
    g_autoptr(Tree) tree =
        build((Matrix){(double[]){0, 0, 1, 0, 0.5, 0.9}, 3, 2}, LINKAGE_CENTROID);
    g_assert_cmpuint(tree->rows, ==, 3);
    assert_merges(tree, (Merge[]){{0, 1, 1.0, 2, false}, {2, 3, 0.9, 3, false}}, 1, 1e-15);
    uint32_t labels[3];
    tree_cut(tree, 2, labels);
    g_assert_cmpmem(labels, sizeof labels, ((uint32_t[]){0, 0, 1}), sizeof labels);
}

static void test_equal_rows_can_be_cut_apart(void)
{
    g_autoptr(Tree) tree = build((Matrix){(double[]){1, 1, 1, 2, 2}, 5, 1}, LINKAGE_CENTROID);
    for (size_t k = 1; k <= 5; k++) {
        uint32_t labels[5];
        tree_cut(tree, k, labels);
        unsigned used = 0;
        for (size_t row = 0; row < 5; row++)
            used |= 1U << labels[row];
        g_assert_cmpuint(used, ==, (1U << k) - 1);
    }
}

static void test_a_cut_keeps_exactly_the_earlier_merges(void)
{
    enum { ROWS = 90, K = 12 };
    Matrix points = random_points(UNIFORM, ROWS, 4);
    g_autoptr(Tree) tree = build(points, LINKAGE_MEDIAN);
    uint32_t labels[2 * ROWS];
    tree_cut(tree, K, labels);
    size_t sizes[K] = {0};
    for (size_t row = 0; row < ROWS; row++)
        sizes[labels[row]]++;
    for (size_t cluster = 1; cluster < K; cluster++)
        g_assert_cmpuint(sizes[cluster], <=, sizes[cluster - 1]);
    for (size_t i = 0; i + 1 < ROWS; i++) {
        const Merge *merge = &tree->merges[i];
        g_assert_true((labels[merge->left] == labels[merge->right]) == (i < ROWS - K));
        labels[ROWS + i] = labels[merge->left];
    }
    g_free(points.values);
}

static void test_thousands_of_equal_rows_merge_at_height_zero(void)
{
    Matrix points = random_points(LATTICE, tree_row_limit(LINKAGE_AVERAGE), 1);
    for (Linkage linkage = 0; linkage <= LINKAGE_AVERAGE; linkage++) {
        g_autoptr(Tree) tree = build(points, linkage);
        g_assert_cmpfloat(tree->merges[points.rows - 5].height, ==, 0);
        g_assert_cmpfloat(tree->merges[points.rows - 4].height, >=, 1);
        g_assert_cmpuint(tree_node_size(tree, tree_root(tree)), ==, points.rows);
    }
    g_free(points.values);
}

static void test_too_many_rows_are_refused_unread(void)
{
    for (Linkage linkage = 0; linkage <= LINKAGE_GENIE; linkage++) {
        g_autoptr(GError) error = NULL;
        g_assert_cmpuint(tree_row_limit(linkage), >=, linkage <= LINKAGE_SINGLE ? 200000 : 30000);
        g_assert_null(
            tree_build((Matrix){NULL, tree_row_limit(linkage) + 1, 2}, linkage, NULL, &error));
        g_assert_error(error, KREEL_ERROR, ERROR_FAILED);
    }
}

static void test_a_cancelled_job_stops(void)
{
    Matrix points = random_points(UNIFORM, 100, 2);
    Job job = {.cancelled = true};
    for (Linkage linkage = 0; linkage <= LINKAGE_GENIE; linkage++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(tree_build(points, linkage, &job, &error));
        g_assert_error(error, KREEL_ERROR, ERROR_CANCELLED);
    }
    g_free(points.values);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/linkage/brute-force-agrees", test_brute_force_agrees);
    g_test_add_func("/linkage/close-calls-are-settled-in-double-precision",
                    test_close_calls_are_settled_in_double_precision);
    g_test_add_func("/linkage/ties-still-merge-a-closest-pair",
                    test_ties_still_merge_a_closest_pair);
    g_test_add_func("/linkage/large-single-linkage-is-a-minimum-spanning-tree",
                    test_large_single_linkage_is_a_minimum_spanning_tree);
    g_test_add_func("/linkage/threads-change-nothing", test_threads_change_nothing);
    g_test_add_func("/linkage/threads-share-a-search-among-very-wide-rows",
                    test_threads_share_a_search_among_very_wide_rows);
    g_test_add_func("/linkage/huge-tiny-and-far-values-give-the-same-tree",
                    test_huge_tiny_and_far_values_give_the_same_tree);
    g_test_add_func("/linkage/a-height-past-the-largest-number-is-refused",
                    test_a_height_past_the_largest_number_is_refused);
    g_test_add_func("/linkage/an-inversion-is-kept-and-cut-by-merge-order",
                    test_an_inversion_is_kept_and_cut_by_merge_order);
    g_test_add_func("/linkage/equal-rows-can-be-cut-apart", test_equal_rows_can_be_cut_apart);
    g_test_add_func("/linkage/a-cut-keeps-exactly-the-earlier-merges",
                    test_a_cut_keeps_exactly_the_earlier_merges);
    g_test_add_func("/linkage/thousands-of-equal-rows-merge-at-height-zero",
                    test_thousands_of_equal_rows_merge_at_height_zero);
    g_test_add_func("/linkage/too-many-rows-are-refused-unread",
                    test_too_many_rows_are_refused_unread);
    g_test_add_func("/linkage/a-cancelled-job-stops", test_a_cancelled_job_stops);
    return g_test_run();
}
