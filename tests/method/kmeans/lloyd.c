// The accelerated engine against plain Lloyd's algorithm.
#include "support.h"

#include <omp.h>

static int32_t *random_classes(GRand *random, size_t rows, size_t class_count)
{
    int32_t *classes = g_new0(int32_t, rows);
    for (size_t row = 1; row < rows; row++)
        classes[row] = g_rand_int_range(random, -1, (int32_t)class_count);
    return classes;
}

static void check_run(GRand *random, Matrix points, size_t k, size_t class_count)
{
    g_autofree int32_t *classes = random_classes(random, points.rows, class_count);
    Observations observations = {points, class_count ? classes : NULL, class_count};
    MethodOptions options = {
        .k = k,
        .seed = g_rand_int(random),
        .start.kind = g_rand_boolean(random) ? START_RANDOM : START_PLUS_PLUS,
        .max_iterations = 60,
        .with_distance_sums = g_rand_boolean(random),
    };
    g_autoptr(Run) run = computed_run(observations, &options);
    assert_is_lloyd(run, observations);
}

static void test_every_shape_and_dimension(void)
{
    static const size_t dimensions[] = {1, 2, 3, 4, 8, 19, 300};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
        for (size_t i = 0; i < G_N_ELEMENTS(dimensions); i++) {
            size_t rows = random_size(random, 50, 150 + 3000 / dimensions[i]);
            g_auto(Matrix) points = random_points(random, shape, rows, dimensions[i]);
            size_t most = brute_force_distinct(matrix_slice_at_most(points, 0, 40));
            check_run(random, points, random_size(random, 1, most), i % 4);
        }
}

static void test_every_k_up_to_the_distinct_rows(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
        g_auto(Matrix) points = random_points(random, shape, 45, 2);
        for (size_t k = brute_force_distinct(points); k > 0; k--)
            check_run(random, points, k, 3);
    }
}

static void test_heavy_tails_with_many_clusters(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_auto(Matrix) points = random_points(random, SHAPE_HEAVY_TAILS, 5000, 2);
    check_run(random, points, 150, 2);
}

// Wide data has a filter of its own, with bounds for groups of centres. On a line, many
// centres make many close calls.
static void test_many_centres_in_wide_data_and_on_a_line(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
        g_auto(Matrix) wide = random_points(random, shape, random_size(random, 300, 700),
                                            random_size(random, 96, 133));
        check_run(random, wide, MIN(random_size(random, 17, 70), brute_force_distinct(wide)), 2);
        g_auto(Matrix) line = random_points(random, shape, 1500, 1);
        check_run(random, line, MIN(random_size(random, 96, 140), brute_force_distinct(line)), 0);
    }
}

// A few factors in many columns: the rows keep changing cluster, long after most groups are ruled
// out for them.
static void test_wide_data_through_a_long_run_with_jumps_and_a_search(void)
{
    enum { COLUMNS = 100 };
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    g_auto(Matrix) points = random_points(random, SHAPE_UNIFORM, 1500, COLUMNS);
    for (size_t i = 0; i < matrix_size(points); i++)
        if (i % COLUMNS >= 2)
            points.values[i] = points.values[i - i % COLUMNS + i % 2] + 0.1 * points.values[i];
    g_auto(MethodOptions) options = {.k = 45, .best = true};
    add_move(&options, 5, 1, matrix_row(points, 7), COLUMNS);
    add_move(&options, 8, 3, (double[COLUMNS]){1e100}, COLUMNS);
    g_autoptr(Run) run = computed_run((Observations){.points = points}, &options);
    g_assert_cmpuint(run_length(run), >, 15);
    assert_is_lloyd(run, (Observations){.points = points});
}

// The rows lie between two centres, far nearer to the border than 16 bits can tell.
static void test_close_calls_in_wide_data_fall_as_in_double_precision(void)
{
    enum { COLUMNS = 128 };
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    g_auto(Matrix) centres = random_points(random, SHAPE_UNIFORM, 2, COLUMNS);
    g_auto(Matrix) points = random_points(random, SHAPE_UNIFORM, 1000, COLUMNS);
    const double *one = matrix_row(centres, 0);
    const double *other = matrix_row(centres, 1);
    for (size_t row = 0; row < points.rows; row++) {
        double *point = matrix_row(points, row);
        double lead =
            squared_distance(point, one, COLUMNS) - squared_distance(point, other, COLUMNS);
        double step =
            lead / (2 * squared_distance(one, other, COLUMNS)) + 1e-7 * random_normal(random);
        for (size_t i = 0; i < COLUMNS; i++)
            point[i] += step * (one[i] - other[i]);
    }
    g_autoptr(GArray) start = array_of(centres.values, matrix_size(centres), sizeof(double));
    MethodOptions options = {
        .k = 2, .start = {START_CENTRES, .values = start}, .max_iterations = 1};
    g_autoptr(Run) run = computed_run((Observations){.points = points}, &options);
    assert_is_lloyd(run, (Observations){.points = points});
}

static void test_purity_with_too_many_classes_for_a_table(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_auto(Matrix) points = random_points(random, SHAPE_BLOBS, 3000, 2);
    check_run(random, points, 80, 900);
}

// Centres thrown far away empty their clusters, which are then reseeded.
static void test_after_moves_and_reseeds(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
        g_auto(Matrix) points = random_points(random, shape, 1500, 3);
        g_auto(MethodOptions) options = {.k = 9, .max_iterations = 40};
        add_move(&options, 2, 1, matrix_row(points, 7), 3);
        add_move(&options, 4, 3, (double[]){1e145, 0, 0}, 3);
        add_move(&options, 4, 8, (double[]){0, -1e145, 0}, 3);
        g_autoptr(Run) run = computed_run((Observations){.points = points}, &options);
        g_assert_cmpuint(run_iteration(run, 4)->reseeded, >=, 2);
        assert_is_lloyd(run, (Observations){.points = points});
    }
}

static void check_thread_counts(Shape shape, size_t rows, size_t columns)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    g_auto(Matrix) points = random_points(random, shape, rows, columns);
    Observations observations = {.points = points};
    MethodOptions options = {.k = 7, .start.kind = START_PLUS_PLUS, .max_iterations = 12};
    omp_set_num_threads(1);
    g_autoptr(Run) alone = computed_run(observations, &options);
    assert_is_lloyd(alone, observations);
    for (int threads = 2; threads <= 8; threads += 3) {
        omp_set_num_threads(threads);
        g_autoptr(Run) together = computed_run(observations, &options);
        assert_same_run(alone, together);
    }
}

static void test_same_bytes_on_any_number_of_threads(void)
{
    check_thread_counts(SHAPE_UNIFORM, 70001, 2);
    check_thread_counts(SHAPE_FAR_APART, 20000, 21);
    check_thread_counts(SHAPE_UNIFORM, 4000, 101);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lloyd/every-shape-and-dimension", test_every_shape_and_dimension);
    g_test_add_func("/lloyd/every-k", test_every_k_up_to_the_distinct_rows);
    g_test_add_func("/lloyd/heavy-tails", test_heavy_tails_with_many_clusters);
    g_test_add_func("/lloyd/wide-and-line", test_many_centres_in_wide_data_and_on_a_line);
    g_test_add_func("/lloyd/wide-with-jumps",
                    test_wide_data_through_a_long_run_with_jumps_and_a_search);
    g_test_add_func("/lloyd/wide-close-calls",
                    test_close_calls_in_wide_data_fall_as_in_double_precision);
    g_test_add_func("/lloyd/many-classes", test_purity_with_too_many_classes_for_a_table);
    g_test_add_func("/lloyd/after-moves-and-reseeds", test_after_moves_and_reseeds);
    g_test_add_func("/lloyd/any-number-of-threads", test_same_bytes_on_any_number_of_threads);
    return g_test_run();
}
