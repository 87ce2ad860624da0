#include "support.h"

static Matrix three_groups(size_t rows)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    return points_around(random, COLUMN(0, 10, 20), rows);
}

static void assert_has_found_three_groups(const Run *run)
{
    const Mixture *mixture = run_latest(run)->mixture;
    for (size_t cluster = 0; cluster < 3; cluster++) {
        g_assert_cmpfloat_with_epsilon(mixture->weights[cluster], 1. / 3, 0.01);
        g_assert_cmpfloat_with_epsilon(mixture->covariances.values[cluster], 1, 0.3);
        g_assert_cmpint(run_latest(run)->states[cluster], ==, COMPONENT_SOUND);
    }
}

static void test_it_stops_at_the_first_rise_below_the_tolerance(void)
{
    g_auto(Matrix) points = three_groups(900);
    g_autoptr(Run) run = fitted(points, options_from(COLUMN(0, 3, 30), COVARIANCE_FULL));
    size_t length = run_length(run);
    g_assert_cmpuint(length, >, 3);
    for (size_t index = 1; index < length; index++) {
        double rise = run_iteration(run, index)->log_likelihood -
                      run_iteration(run, index - 1)->log_likelihood;
        g_assert_cmpint(rise < 1e-6, ==, index == length - 1);
    }
    g_assert_true(run->result->converged);
}

static void test_the_limit_counts_from_the_latest_move(void)
{
    g_auto(Matrix) points = three_groups(900);
    MethodOptions options = options_from(COLUMN(-1, 1, 15), COVARIANCE_DIAGONAL);
    options.max_iterations = 2;
    g_autoptr(GPtrArray) moves = options.moves = moves_new();
    moves_add(moves, 4, 2, COLUMN(3));
    g_autoptr(Run) run = fitted(points, options);
    g_assert_cmpuint(run_length(run), ==, 6);
    g_assert_false(run->result->converged);
    const Iteration *moved = run_iteration(run, 4);
    g_assert_cmpint(moved->arrival, ==, ARRIVAL_BY_HAND);
    g_assert_cmpfloat(moved->from.values[2], ==, 3);
    g_assert_cmpfloat(run_iteration(run, 3)->mixture->means.values[2], >, 10);
}

static void test_an_empty_component_stays_until_it_is_moved_back(void)
{
    g_auto(Matrix) points = three_groups(900);
    MethodOptions options = options_from(COLUMN(0, 10, 20), COVARIANCE_FULL);
    g_autoptr(GPtrArray) moves = options.moves = moves_new();
    moves_add(moves, 1, 2, COLUMN(1e140));
    moves_add(moves, 4, 2, COLUMN(19));
    g_autoptr(Run) run = fitted(points, options);
    const Iteration *away = run_iteration(run, 3);
    g_assert_cmpint(away->states[2], ==, COMPONENT_EMPTY);
    g_assert_cmpuint(away->sizes[2], ==, 0);
    g_assert_cmpfloat(away->mixture->means.values[2], ==, 1e140);
    assert_has_found_three_groups(run);
}

static void test_a_far_start_loses_no_digits(void)
{
    g_autoptr(Run) run =
        fitted(COLUMN(1e9 + 1, 1e9 + 3), options_from(COLUMN(-1e100), COVARIANCE_FULL));
    const Mixture *mixture = run_iteration(run, 0)->mixture;
    g_assert_cmpfloat(mixture->means.values[0], ==, 1e9 + 2);
    g_assert_cmpfloat_with_epsilon(mixture->covariances.values[0], 1 + 2e-6, 1e-15);
}

static ComponentState last_state(Matrix points, Matrix centres)
{
    g_autoptr(Run) run = fitted(points, options_from(centres, COVARIANCE_FULL));
    g_assert_true(isfinite(mixture_run_bic(run)));
    return run_latest(run)->states[centres.rows - 1];
}

static void test_components_without_a_shape_say_why(void)
{
    g_assert_cmpint(last_state(COLUMN(1, 2, 3, 50), COLUMN(50, 2)), ==, COMPONENT_SOUND);
    g_assert_cmpint(last_state(COLUMN(1, 2, 3, 50), COLUMN(2, 50)), ==, COMPONENT_TOO_FEW_ROWS);
    g_assert_cmpint(last_state(COLUMN(7), COLUMN(7)), ==, COMPONENT_TOO_FEW_ROWS);
    g_assert_cmpint(last_state(COLUMN(1, 2, 9, 9, 9), COLUMN(1, 9)), ==, COMPONENT_EQUAL_ROWS);
    g_assert_cmpint(last_state(COLUMN(4, 4, 4), COLUMN(4)), ==, COMPONENT_EQUAL_ROWS);
    g_assert_cmpint(last_state(COLUMN(1, 2, 3), COLUMN(1, 1)), ==, COMPONENT_EMPTY);

    Matrix constant = {(double[]){1, 5, 2, 5, 4, 5, 8, 5}, 4, 2};
    g_assert_cmpint(last_state(constant, matrix_slice(constant, 0, 1)), ==, COMPONENT_FLAT);
    Matrix line = {(double[]){1, 10, 2, 20, 4, 40, 8, 80}, 4, 2};
    g_assert_cmpint(last_state(line, matrix_slice(line, 0, 1)), ==, COMPONENT_FLAT);
    Matrix wide = {constant.values, 2, 4};
    g_assert_cmpint(last_state(wide, matrix_slice(wide, 0, 1)), ==, COMPONENT_TOO_FEW_ROWS);
}

static void test_awkward_data_gives_finite_numbers(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t trial = 0; trial < 10 * SHAPE_COUNT * COVARIANCE_KINDS; trial++) {
        size_t rows = random_size(random, 1, trial % 2 ? 8 : 200);
        g_auto(Matrix) points =
            random_points(random, trial % SHAPE_COUNT, rows, random_size(random, 1, 12));
        size_t k = random_size(random, 1, MIN(8, brute_force_distinct(points)));
        MethodOptions options = options_from(matrix_slice(points, 0, k), trial % COVARIANCE_KINDS);
        options.max_iterations = 20;
        g_autoptr(Run) run = fitted(points, options);
        g_assert_true(isfinite(mixture_run_bic(run)));
        const Mixture *last = run_latest(run)->mixture;
        g_autoptr(Mixture) valid = mixture_from_parameters(last->kind, last->weights, last->means,
                                                           last->covariances, NULL);
        g_assert_nonnull(valid);
        for (size_t i = 0; i < matrix_size(last->means); i++)
            g_assert_true(isfinite(last->means.values[i]));
    }
}

static void assert_refused(Matrix points, MethodOptions options, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Run) run = begun((Observations){.points = points}, options);
    g_assert_false(mixture_compute(run, NULL, &error));
    g_assert_nonnull(strstr(error->message, cause));
    g_assert_null(run->result);
}

static void test_wide_data_is_pointed_to_diagonal_covariances(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_auto(Matrix) points = random_points(random, SHAPE_BLOBS, 50, 257);
    Matrix centres = matrix_slice(points, 0, 5);
    assert_refused(points, options_from(centres, COVARIANCE_FULL), "--covariance diagonal");
    g_assert_true(mixture_check_size(COVARIANCE_FULL, 64, 256, NULL));
    g_assert_false(mixture_check_size(COVARIANCE_FULL, 65, 256, NULL));
    g_autoptr(Run) run = fitted(points, options_from(centres, COVARIANCE_DIAGONAL));
    for (size_t row = 0; row < points.rows; row++)
        g_assert_cmpuint(run->result->labels[row], ==, row % 5);
}

static void test_bad_starts_and_moves_are_refused(void)
{
    Matrix points = COLUMN(1, 1, 2, 2);
    assert_refused(points, options_from(COLUMN(1, 2, 3), COVARIANCE_FULL), "2 distinct rows");
    assert_refused(points, options_from(COLUMN(1, NAN), COVARIANCE_FULL), "too far");
    MethodOptions options = options_from(COLUMN(1, 2, 3), COVARIANCE_FULL);
    options.k = 2;
    assert_refused(points, options, "2 initial");
    assert_refused(points, (MethodOptions){0}, "at least 1");
    g_autoptr(GPtrArray) moves = moves_new();
    moves_add(moves, 0, 1, COLUMN(1));
    assert_refused(points, (MethodOptions){.k = 1, .moves = moves}, "moved");
}

static void test_classes_are_counted_by_largest_share(void)
{
    Observations observations = {.points = COLUMN(0, 1, 2, 20, 21, 22),
                                 .classes = (int32_t[]){0, 0, 1, 1, 1, -1},
                                 .class_count = 2};
    MethodOptions options = options_from(COLUMN(0, 20), COVARIANCE_FULL);
    g_autoptr(Run) run = begun(observations, options);
    g_assert_true(mixture_compute(run, NULL, NULL));
    const uint32_t counts[] = {2, 1, 0, 2};
    g_assert_cmpmem(run_latest(run)->class_counts, sizeof counts, counts, sizeof counts);
    g_assert_cmpfloat(run_latest(run)->purity, ==, 0.8);
}

static Run *from_seeds(Matrix points, size_t k, uint32_t seed, size_t restarts)
{
    return fitted(
        points,
        (MethodOptions){
            .k = k, .seed = seed, .restarts = restarts, .tolerance = NAN, .max_iterations = 100});
}

static void test_the_best_start_is_run_and_many_rows_are_sampled(void)
{
    for (size_t rows = 900; rows <= 27000; rows *= 30) {
        g_auto(Matrix) points = three_groups(rows);
        g_autoptr(Run) run = from_seeds(points, 3, 0, 10);
        g_assert_cmpuint(run->sample_rows, ==, rows > 900 ? 10000 : 0);
        assert_has_found_three_groups(run);
        const double *seeds = run_iteration(run, 0)->from.values;
        for (size_t cluster = 0; cluster < 3; cluster++)
            g_assert_cmpfloat(seeds[cluster], ==, points.values[run->initial_rows[cluster]]);
    }
}

static void test_a_start_does_not_win_by_collapsing(void)
{
    enum { STARTS = 200 };
    Matrix points = COLUMN(0, 1, 2, 3, 4, 5, 6, 7, 8, 9.5);
    double likeliest = -INFINITY;
    for (uint32_t seed = 0; seed < STARTS; seed++) {
        g_autoptr(Run) single = from_seeds(points, 2, seed, 1);
        likeliest = fmax(likeliest, run_latest(single)->log_likelihood);
    }
    g_autoptr(Run) run = from_seeds(points, 2, 0, STARTS);
    for (size_t cluster = 0; cluster < 2; cluster++)
        g_assert_cmpint(run_latest(run)->states[cluster], ==, COMPONENT_SOUND);
    g_assert_cmpfloat(likeliest, >, run_latest(run)->log_likelihood + 0.1);
}

typedef struct {
    Run *run;
    Job job;
    GError *error;
} Worker;

static void *compute(void *data)
{
    Worker *worker = data;
    mixture_compute(worker->run, &worker->job, &worker->error);
    return NULL;
}

static void test_a_run_is_read_as_it_grows_and_can_be_cancelled(void)
{
    g_auto(Matrix) points = three_groups(3000);
    MethodOptions options = options_from(COLUMN(0, 10, 20), COVARIANCE_FULL);
    g_autoptr(GPtrArray) moves = options.moves = moves_new();
    moves_add(moves, SIZE_MAX, 0, COLUMN(0)); // so that it never ends
    g_autoptr(Run) run = begun((Observations){.points = points}, options);
    Worker worker = {.run = run};
    GThread *thread = g_thread_new("mixture", compute, &worker);
    while (run_length(run) < 10)
        g_usleep(100);
    g_assert_cmpuint(run_iteration(run, 9)->sizes[1], ==, 1000);
    worker.job.cancelled = true;
    g_thread_join(thread);
    g_assert_error(worker.error, KREEL_ERROR, ERROR_CANCELLED);
    g_error_free(worker.error);
    g_assert_null(run->result);
    g_assert_cmpfloat(worker.job.progress, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mixture/it-stops-at-the-first-rise-below-the-tolerance",
                    test_it_stops_at_the_first_rise_below_the_tolerance);
    g_test_add_func("/mixture/the-limit-counts-from-the-latest-move",
                    test_the_limit_counts_from_the_latest_move);
    g_test_add_func("/mixture/an-empty-component-stays-until-it-is-moved-back",
                    test_an_empty_component_stays_until_it_is_moved_back);
    g_test_add_func("/mixture/a-far-start-loses-no-digits", test_a_far_start_loses_no_digits);
    g_test_add_func("/mixture/components-without-a-shape-say-why",
                    test_components_without_a_shape_say_why);
    g_test_add_func("/mixture/awkward-data-gives-finite-numbers",
                    test_awkward_data_gives_finite_numbers);
    g_test_add_func("/mixture/wide-data-is-pointed-to-diagonal-covariances",
                    test_wide_data_is_pointed_to_diagonal_covariances);
    g_test_add_func("/mixture/bad-starts-and-moves-are-refused",
                    test_bad_starts_and_moves_are_refused);
    g_test_add_func("/mixture/classes-are-counted-by-largest-share",
                    test_classes_are_counted_by_largest_share);
    g_test_add_func("/mixture/the-best-start-is-run-and-many-rows-are-sampled",
                    test_the_best_start_is_run_and_many_rows_are_sampled);
    g_test_add_func("/mixture/a-start-does-not-win-by-collapsing",
                    test_a_start_does_not_win_by_collapsing);
    g_test_add_func("/mixture/a-run-is-read-as-it-grows-and-can-be-cancelled",
                    test_a_run_is_read_as_it_grows_and_can_be_cancelled);
    return g_test_run();
}
