#include "../tree/points.h"
#include "brute_force.h"

#include <omp.h>

static Dbscan *cluster(Matrix points, double eps, size_t min_rows)
{
    g_autoptr(Density) density = density_new(points, min_rows, NULL, NULL);
    return dbscan_new(density, eps, NULL, NULL);
}

static void assert_same_labels(const Dbscan *dbscan, const uint32_t *labels)
{
    size_t bytes = dbscan->rows * sizeof *labels;
    g_assert_cmpmem(dbscan->labels, bytes, labels, bytes);
}

// Each eps is some row's core distance, so that rows lie on the boundary.
static void check_along_the_curve(Matrix points, size_t min_rows)
{
    g_autoptr(Density) density = density_new(points, min_rows, NULL, NULL);
    for (size_t row = 0; row < points.rows; row += 7)
        g_assert_cmpfloat(density_core_distance(density, row), ==,
                          brute_force_core_distance(points, row, min_rows));
    g_autofree double *curve = density_curve(density);
    for (size_t i = 1; i < points.rows; i++)
        g_assert_cmpfloat(curve[i - 1], <=, curve[i]);
    for (size_t part = 0; part <= 3; part++) {
        double eps = min_rows == 1 ? 0.5 * (double)part : curve[(points.rows - 1) * part / 3];
        g_autoptr(Dbscan) dbscan = dbscan_new(density, fmin(eps, DBL_MAX), NULL, NULL);
        assert_is_dbscan(dbscan, points);
    }
}

static void test_brute_force_agrees(void)
{
    static const size_t sizes[][2] = {{1, 3},   {2, 1},   {17, 2},  {65, 40},
                                      {150, 1}, {300, 3}, {280, 2}, {257, 5}};
    static const size_t min_rows[] = {1, 2, 5, 12, 100};
    for (Shape shape = UNIFORM; shape <= SPECKS; shape++) {
        for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
            g_auto(Matrix) points = random_points(shape, sizes[i][0], sizes[i][1]);
            for (size_t j = 0; j < G_N_ELEMENTS(min_rows); j++)
                check_along_the_curve(points, min_rows[j]);
        }
    }
}

static void test_brute_force_agrees_on_threads(void)
{
    g_auto(Matrix) points = random_points(UNIFORM, 4000, 6);
    for (int threads = 1; threads <= 3; threads += 2) {
        omp_set_num_threads(threads);
        g_autoptr(Dbscan) dbscan = cluster(points, 0.24, 6);
        g_assert_cmpuint(dbscan->k, >, 10);
        assert_is_dbscan(dbscan, points);
    }
}

static void test_a_border_row_between_clusters_joins_the_lower(void)
{
    double values[] = {2, 2, 2, 1, 0, -1, -2, -2, -2, 9};
    g_autoptr(Dbscan) dbscan = cluster((Matrix){values, 10, 1}, 1, 4);
    assert_same_labels(dbscan, (uint32_t[]){1, 1, 1, 1, 0, 0, 0, 0, 0, 2});
    g_assert_cmpint(dbscan->kinds[4], ==, ROW_BORDER);
}

static void test_the_order_of_rows_changes_no_label(void)
{
    g_auto(Matrix) points = random_points(LATTICE, 400, 5);
    g_auto(Matrix) reversed = matrix_new(points.rows, points.columns);
    for (size_t row = 0; row < points.rows; row++)
        matrix_set_row(reversed, points.rows - 1 - row, matrix_row(points, row));
    g_autoptr(Dbscan) one = cluster(points, 1, 7);
    g_autoptr(Dbscan) other = cluster(reversed, 1, 7);
    g_assert_cmpuint(one->k, >, 3);
    for (size_t row = 0; row < points.rows; row++)
        g_assert_cmpuint(one->labels[row], ==, other->labels[points.rows - 1 - row]);
}

// Listing the pairs would take 10^10 steps.
static void test_equal_rows_and_a_huge_eps_make_one_cluster(void)
{
    for (Shape shape = UNIFORM; shape <= LATTICE; shape += LATTICE) {
        g_auto(Matrix) points = random_points(shape, 100000, 2);
        g_autoptr(Dbscan) dbscan = cluster(points, 1, 5);
        g_assert_cmpuint(dbscan->k, ==, 1);
        g_assert_cmpuint(dbscan->core, ==, points.rows);
    }
}

static uint32_t *apply(const Dbscan *dbscan, Matrix points, Matrix new_points)
{
    g_auto(Matrix) cores = matrix_new(points.rows, points.columns);
    g_autofree uint32_t *core_labels = g_new(uint32_t, points.rows);
    cores.rows = 0;
    for (size_t row = 0; row < points.rows; row++) {
        if (dbscan->kinds[row] == ROW_CORE) {
            core_labels[cores.rows] = dbscan->labels[row];
            matrix_set_row(cores, cores.rows++, matrix_row(points, row));
        }
    }
    DbscanModel model = {.cores = cores, .labels = core_labels, .k = dbscan->k, .eps = dbscan->eps};
    uint32_t *labels = g_new(uint32_t, new_points.rows);
    g_assert_true(dbscan_apply(model, new_points, labels, NULL, NULL));
    return labels;
}

static void test_new_rows_join_their_nearest_core_row(void)
{
    g_auto(Matrix) points = random_points(LATTICE, 400, 5);
    g_auto(Matrix) new_points = random_points(LATTICE, 333, 5);
    new_points.values[0] = 1e300;
    for (size_t min_rows = 3; min_rows <= 23; min_rows += 4) {
        g_autoptr(Dbscan) dbscan = cluster(points, 1, min_rows);
        g_autofree uint32_t *own = apply(dbscan, points, points);
        assert_same_labels(dbscan, own);
        g_autofree uint32_t *labels = apply(dbscan, points, new_points);
        for (size_t row = 0; row < new_points.rows; row++) {
            size_t core = brute_force_nearest_core(points, dbscan, matrix_row(new_points, row));
            g_assert_cmpuint(labels[row], ==,
                             core < points.rows ? dbscan->labels[core] : dbscan->k);
        }
    }
}

static void test_rows_too_far_apart_are_refused(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(density_new((Matrix){(double[]){-1e200, 1e200}, 2, 1}, 2, NULL, &error));
    g_assert_error(error, KREEL_ERROR, ERROR_FAILED);
}

static void test_a_cancelled_job_stops(void)
{
    g_auto(Matrix) points = random_points(UNIFORM, 100, 2);
    Job job = {.cancelled = true};
    g_autoptr(GError) error = NULL;
    g_assert_null(density_new(points, 4, &job, &error));
    g_assert_error(error, KREEL_ERROR, ERROR_CANCELLED);
    g_autoptr(Density) density = density_new(points, 4, NULL, NULL);
    g_assert_null(dbscan_new(density, 0.1, &job, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dbscan/brute-force-agrees", test_brute_force_agrees);
    g_test_add_func("/dbscan/brute-force-agrees-on-threads", test_brute_force_agrees_on_threads);
    g_test_add_func("/dbscan/a-border-row-between-clusters-joins-the-lower",
                    test_a_border_row_between_clusters_joins_the_lower);
    g_test_add_func("/dbscan/the-order-of-rows-changes-no-label",
                    test_the_order_of_rows_changes_no_label);
    g_test_add_func("/dbscan/equal-rows-and-a-huge-eps-make-one-cluster",
                    test_equal_rows_and_a_huge_eps_make_one_cluster);
    g_test_add_func("/dbscan/new-rows-join-their-nearest-core-row",
                    test_new_rows_join_their_nearest_core_row);
    g_test_add_func("/dbscan/rows-too-far-apart-are-refused", test_rows_too_far_apart_are_refused);
    g_test_add_func("/dbscan/a-cancelled-job-stops", test_a_cancelled_job_stops);
    return g_test_run();
}
