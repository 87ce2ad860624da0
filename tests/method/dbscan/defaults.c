#include "../tree/points.h"
#include "method/dbscan/dbscan.h"
#include "method/dbscan/internal.h"

static Dbscan *cluster_by_default(Matrix points)
{
    g_autoptr(Density) density =
        density_new(points, dbscan_default_min_rows(points.rows), NULL, NULL);
    double eps = NAN;
    g_assert_true(dbscan_default_eps(density, &eps, NULL, NULL));
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_assert_cmpfloat(g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.3g", eps), NULL), ==,
                      eps);
    return dbscan_new(density, eps, NULL, NULL);
}

static void assert_finds_groups(Matrix points, size_t groups)
{
    g_autoptr(Dbscan) dbscan = cluster_by_default(points);
    g_assert_cmpuint(dbscan->k, ==, groups);
    g_assert_cmpuint(dbscan->noise, ==, 0);
    for (size_t row = 0; row < points.rows; row++)
        g_assert_cmpuint(dbscan->labels[row], ==, dbscan->labels[row % groups]);
}

static void test_clumps_are_found_at_any_scale(void)
{
    for (size_t columns = 1; columns <= 27; columns *= 3) {
        g_auto(Matrix) points = random_points(CLUMPS, 700, columns);
        for (int step = 0; step < 3; step++) {
            assert_finds_groups(points, 7);
            for (size_t i = 0; i < matrix_size(points); i++)
                points.values[i] *= step == 0 ? 1e6 : 1e-12;
        }
    }
}

static void test_rings_inside_rings_are_found(void)
{
    g_auto(Matrix) points = random_points(UNIFORM, 1500, 2);
    for (size_t row = 0; row < points.rows; row++) {
        double *point = matrix_row(points, row);
        double radius = 2 + 3 * (double)(row % 3) + point[0];
        point[0] = radius * cos(2 * G_PI * point[1]);
        point[1] = radius * sin(2 * G_PI * point[1]);
    }
    assert_finds_groups(points, 3);
}

static void test_one_cloud_is_one_cluster(void)
{
    g_auto(Matrix) points = random_points(UNIFORM, 3000, 3);
    g_autoptr(Dbscan) dbscan = cluster_by_default(points);
    g_assert_cmpuint(dbscan->k, ==, 1);
    g_assert_cmpuint(dbscan->core, >=, 2850);
}

static void test_a_small_cloud_is_seldom_split(void)
{
    enum { ROWS = 300, CLOUDS = 40 };
    g_auto(Matrix) points = random_points(UNIFORM, (size_t)ROWS * CLOUDS, 2);
    size_t split = 0;
    for (size_t first = 0; first < points.rows; first += ROWS) {
        g_autoptr(Dbscan) dbscan = cluster_by_default(matrix_slice(points, first, ROWS));
        split += dbscan->k > 1;
    }
    g_assert_cmpuint(split, <=, CLOUDS / 4);
}

static void test_rounded_values_are_not_clusters(void)
{
    g_auto(Matrix) points = random_points(LATTICE, 5000, 3);
    for (size_t i = 0; i < matrix_size(points); i++)
        points.values[i] *= 0.1;
    assert_finds_groups(points, 1);
}

static void test_very_few_distinct_rows_are_a_cluster_each(void)
{
    g_auto(Matrix) points = matrix_new(90, 1);
    assert_finds_groups(matrix_slice(points, 0, 1), 1);
    assert_finds_groups(points, 1);
    for (size_t row = 0; row < points.rows; row++)
        points.values[row] = (double)(row % 3);
    assert_finds_groups(points, 3);
}

static void keep_range(void *ranges, EpsRange range)
{
    g_array_append_val((GArray *)ranges, range);
}

static GArray *ranges_of(Matrix points, size_t min_rows)
{
    g_autoptr(Density) density = density_new(points, min_rows, NULL, NULL);
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(EpsRange));
    g_assert_true(score_every_eps(density, keep_range, ranges, NULL, NULL));
    return ranges;
}

// Three rows live from 1 and two from 2. They meet at 8, and the last row joins at 20.
static void test_scores_agree_with_a_sum_by_hand(void)
{
    g_autoptr(GArray) ranges = ranges_of((Matrix){(double[]){0, 1, 2, 10, 12, 32}, 6, 1}, 2);
    double first = 3.0 / 6 * 3 / 6 * (1 - 1.0 / 64);
    double second = 2.0 / 6 * 4 / 6 * (1 - 4.0 / 64);
    const EpsRange wanted[] = {
        {1, 2, 3.0 / 6, first},
        {2, 8, 5.0 / 6, first + second},
        {8, 20, 5.0 / 6, 0},
        {20, INFINITY, 1, 0},
    };
    g_assert_cmpuint(ranges->len, ==, G_N_ELEMENTS(wanted));
    for (size_t i = 0; i < ranges->len; i++) {
        EpsRange range = g_array_index(ranges, EpsRange, i);
        g_assert_true(range.low == wanted[i].low && range.high == wanted[i].high);
        g_assert_cmpfloat_with_epsilon(range.share, wanted[i].share, 1e-8);
        g_assert_cmpfloat_with_epsilon(range.score, wanted[i].score, 1e-8);
    }
}

static void test_the_share_is_that_of_dbscan_at_each_eps(void)
{
    enum { MIN_ROWS = 5 };
    g_auto(Matrix) points = random_points(HEAVY_TAILS, 400, 2);
    g_autoptr(Density) density = density_new(points, MIN_ROWS, NULL, NULL);
    g_autoptr(GArray) ranges = ranges_of(points, MIN_ROWS);
    for (size_t i = 0; i < ranges->len; i++) {
        EpsRange range = g_array_index(ranges, EpsRange, i);
        g_autoptr(Dbscan) dbscan = dbscan_new(density, range.low, NULL, NULL);
        g_autofree size_t *cores = g_new0(size_t, dbscan->k + 1);
        for (size_t row = 0; row < points.rows; row++)
            cores[dbscan->labels[row]] += dbscan->kinds[row] == ROW_CORE;
        size_t living = 0;
        for (size_t label = 0; label < dbscan->k; label++)
            living += cores[label] >= MIN_ROWS ? cores[label] : 0;
        g_assert_cmpfloat(range.share, ==, (double)living / (double)points.rows);
    }
}

static void test_the_order_of_rows_changes_no_score(void)
{
    g_auto(Matrix) points = random_points(UNIFORM, 900, 2);
    g_auto(Matrix) reversed = matrix_new(points.rows, points.columns);
    for (size_t i = 0; i < matrix_size(points); i++)
        points.values[i] = floor(70 * points.values[i]);
    for (size_t row = 0; row < points.rows; row++)
        matrix_set_row(reversed, points.rows - 1 - row, matrix_row(points, row));
    g_autoptr(GArray) one = ranges_of(points, 4);
    g_autoptr(GArray) other = ranges_of(reversed, 4);
    g_assert_cmpuint(one->len, >, 5);
    g_assert_cmpmem(one->data, one->len * sizeof(EpsRange), other->data,
                    other->len * sizeof(EpsRange));
}

static void test_more_min_rows_than_rows_are_refused(void)
{
    g_autoptr(Density) density = density_new((Matrix){(double[]){0, 1}, 2, 1}, 3, NULL, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_false(dbscan_default_eps(density, &(double){0}, NULL, &error));
    g_assert_error(error, KREEL_ERROR, ERROR_FAILED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/defaults/clumps-are-found-at-any-scale", test_clumps_are_found_at_any_scale);
    g_test_add_func("/defaults/rings-inside-rings-are-found", test_rings_inside_rings_are_found);
    g_test_add_func("/defaults/one-cloud-is-one-cluster", test_one_cloud_is_one_cluster);
    g_test_add_func("/defaults/a-small-cloud-is-seldom-split", test_a_small_cloud_is_seldom_split);
    g_test_add_func("/defaults/rounded-values-are-not-clusters",
                    test_rounded_values_are_not_clusters);
    g_test_add_func("/defaults/very-few-distinct-rows-are-a-cluster-each",
                    test_very_few_distinct_rows_are_a_cluster_each);
    g_test_add_func("/defaults/scores-agree-with-a-sum-by-hand",
                    test_scores_agree_with_a_sum_by_hand);
    g_test_add_func("/defaults/the-share-is-that-of-dbscan-at-each-eps",
                    test_the_share_is_that_of_dbscan_at_each_eps);
    g_test_add_func("/defaults/the-order-of-rows-changes-no-score",
                    test_the_order_of_rows_changes_no_score);
    g_test_add_func("/defaults/more-min-rows-than-rows-are-refused",
                    test_more_min_rows_than_rows_are_refused);
    return g_test_run();
}
