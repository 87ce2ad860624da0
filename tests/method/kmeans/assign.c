#include "method/clustering.h"
#include "support.h"

#include <math.h>

static void assert_nearest(Matrix points, Matrix centres)
{
    g_autofree uint32_t *labels = g_new(uint32_t, points.rows);
    g_autofree uint32_t *wanted = brute_force_labels(points, centres);
    assign_nearest(points, centres, labels);
    g_assert_cmpmem(labels, points.rows * sizeof *labels, wanted, points.rows * sizeof *labels);
}

static void test_agrees_with_brute_force(void)
{
    static const size_t dimensions[] = {1, 2, 3, 4, 5, 17, 130};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
        for (size_t i = 0; i < G_N_ELEMENTS(dimensions); i++) {
            size_t rows = random_size(random, 1, 20000 / dimensions[i]);
            g_auto(Matrix) points = random_points(random, shape, rows, dimensions[i]);
            g_auto(Matrix) centres =
                random_points(random, shape, random_size(random, 1, 70), dimensions[i]);
            assert_nearest(points, centres);
        }
}

static void test_centres_of_another_magnitude(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (Shape of_points = 0; of_points < SHAPE_COUNT; of_points++)
        for (Shape of_centres = 0; of_centres < SHAPE_COUNT; of_centres++) {
            g_auto(Matrix) points = random_points(random, of_points, 300, 3);
            g_auto(Matrix) centres = random_points(random, of_centres, 7, 3);
            assert_nearest(points, centres);
        }
}

// Points from a millionth of a millionth to a hundredth off the plane between two centres.
static void test_close_calls_fall_as_in_double_precision(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (size_t columns = 1; columns < 1000; columns *= 3) {
        g_auto(Matrix) centres = random_points(random, SHAPE_UNIFORM, 2, columns);
        g_auto(Matrix) points = matrix_new(1000, columns);
        for (size_t row = 0; row < points.rows; row++) {
            double size = pow(10, g_rand_double_range(random, -12, -2));
            for (size_t i = 0; i < columns; i++)
                matrix_row(points, row)[i] = (centres.values[i] + centres.values[columns + i]) / 2 +
                                             size * random_normal(random);
        }
        assert_nearest(points, centres);
    }
}

static void test_tie_goes_to_lowest_number(void)
{
    uint32_t labels[4];
    assign_nearest(COLUMN(1, 3, 4, -7), COLUMN(4, 2, 0, 2, 4), labels);
    g_assert_cmpmem(labels, sizeof labels, ((uint32_t[]){1, 0, 0, 2}), sizeof labels);
    assert_nearest(COLUMN(0, 1e-170, 2e-170, 3e-162), COLUMN(2e-170, 0, 3e-162));
}

static void test_works_inside_a_parallel_region(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_auto(Matrix) points = random_points(random, SHAPE_BLOBS, 50000, 3);
#pragma omp parallel for num_threads(3)
    for (size_t k = 5; k < 8; k++)
        assert_nearest(points, matrix_slice_at_most(points, 0, k));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assign/agrees-with-brute-force", test_agrees_with_brute_force);
    g_test_add_func("/assign/centres-of-another-magnitude", test_centres_of_another_magnitude);
    g_test_add_func("/assign/close-calls", test_close_calls_fall_as_in_double_precision);
    g_test_add_func("/assign/tie-goes-to-lowest-number", test_tie_goes_to_lowest_number);
    g_test_add_func("/assign/inside-a-parallel-region", test_works_inside_a_parallel_region);
    return g_test_run();
}
