// The best fit, and the choice of its covariance.
#include "../../util/baseline.h"
#include "method/neighbours/distinct.h"
#include "method/trial.h"
#include "support.h"
#include "util/memory.h"

static Run *searched(Matrix points, Matrix centres, CovarianceKind kind)
{
    MethodOptions options = options_from(centres, kind);
    options.best = true;
    return fitted(points, options);
}

static void test_from_a_bad_start_it_reaches_the_fit_of_the_true_centres(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t trial = 0; trial < (size_t)4 * COVARIANCE_KINDS; trial++) {
        CovarianceKind kind = trial % COVARIANCE_KINDS;
        size_t k = random_size(random, 3, 7);
        g_auto(Matrix) centres = matrix_new(k, random_size(random, 1, 4));
        for (size_t i = 0; i < matrix_size(centres); i++)
            centres.values[i] = 15 * (double)i + g_rand_double_range(random, 0, 5);
        g_auto(Matrix) points = points_around(random, centres, 60 * k);
        g_auto(Matrix) crowded = matrix_new(k, centres.columns);
        for (size_t cluster = 0; cluster < k; cluster++)
            matrix_set_row(crowded, cluster, matrix_row(points, cluster * k));

        g_autoptr(Run) truth = fitted(points, options_from(centres, kind));
        g_autoptr(Run) run = searched(points, crowded, kind);
        g_assert_cmpfloat(run_latest(run)->log_likelihood, >,
                          run_latest(truth)->log_likelihood - 1e-4);
    }
}

// The second feature is 0, 1 or 2 at random. A bell on one of those values would be far likelier.
static void test_it_does_not_flatten_a_bell_on_a_feature_with_few_values(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    Matrix centres = {(double[]){0, 1, 10, 1}, 2, 2};
    g_auto(Matrix) points = points_around(random, centres, 600);
    for (size_t row = 0; row < points.rows; row++)
        matrix_row(points, row)[1] = g_rand_int_range(random, 0, 3);
    g_autoptr(Run) run = searched(points, centres, COVARIANCE_FULL);
    for (size_t row = 0; row < points.rows; row++)
        g_assert_cmpuint(run->result->labels[row], ==, row % 2);
}

static void test_the_step_of_each_coordinate_is_found(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_auto(Matrix) points = matrix_new(3000, 4);
    for (size_t row = 0; row < points.rows; row++) {
        double rating = row % 50 == 0 ? 3.2 : g_rand_int_range(random, 1, 6); // some are filled in
        double values[] = {random_normal(random), round(8 * random_normal(random)) / 4, rating, 7};
        matrix_set_row(points, row, values);
    }
    g_autofree double *steps = resolution(points);
    g_assert_cmpfloat(steps[0], ==, 0);
    g_assert_cmpfloat(steps[1], ==, 0.25);
    g_assert_cmpfloat(steps[2], ==, 1);
    g_assert_cmpfloat(steps[3], ==, 0);
}

static Run *best_of_any_kind(Matrix points, size_t k)
{
    return fitted(
        points,
        (MethodOptions){.k = k, .covariance = COVARIANCE_AUTO, .best = true, .tolerance = NAN});
}

static size_t k_of_lowest_bic(Matrix points)
{
    size_t best = 0;
    double lowest = INFINITY;
    for (size_t k = 1; k <= 8; k++) {
        g_autoptr(Run) run = best_of_any_kind(points, k);
        if (!run->collapsed && mixture_run_bic(run) < lowest) {
            lowest = mixture_run_bic(run);
            best = k;
        }
    }
    return best;
}

static void test_rounding_makes_no_clusters(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    g_auto(Matrix) points = points_around(random, (Matrix){(double[]){0, 0, 7, 7}, 2, 2}, 1000);
    for (size_t i = 0; i < matrix_size(points); i++)
        points.values[i] = round(points.values[i]);
    g_assert_cmpuint(k_of_lowest_bic(points), ==, 2);
}

// Any bell that takes the far row has it alone, and so any likelihood.
static void test_a_collapsed_fit_has_no_bic_to_be_chosen_by(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    for (CovarianceKind kind = COVARIANCE_FULL; kind <= COVARIANCE_AUTO; kind += COVARIANCE_AUTO) {
        Matrix points = {memory_new(double, 100, NULL), 100, 1};
        for (size_t row = 0; row < points.rows; row++)
            points.values[row] = row == 0 ? 1000 : random_normal(random);
        g_autoptr(Space) space = space_of_points(points);
        Recipe recipe = {.method = &gmm_method,
                         .options = {.k = 2, .covariance = kind, .best = true, .tolerance = NAN}};
        trial_autoclear Fit fit = {.recipe = &recipe, .space = space};
        g_assert_true(trial_run(&fit, NULL, NULL));
        g_assert_cmpint(!!isnan(fit.criterion), ==, kind == COVARIANCE_FULL); // a tied one is sound
    }
}

static void test_blobs_are_counted_among_few_rows_in_many_features(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_auto(Matrix) centres = matrix_new(5, 60);
    for (size_t i = 0; i < matrix_size(centres); i++)
        centres.values[i] = 2 * random_normal(random);
    g_auto(Matrix) points = points_around(random, centres, 150);
    g_assert_cmpuint(k_of_lowest_bic(points), ==, 5);
}

// Two long bells lie side by side, so k-means cuts across both.
static void test_the_bic_chooses_the_covariance_that_made_the_rows(void)
{
    static const double shapes[][2][4] = {
        [COVARIANCE_FULL] = {{9, 0, 9, 1}, {9, 0, 4, 1}},
        [COVARIANCE_DIAGONAL] = {{9, 0, 0, 1}, {3, 0, 0, 2}},
        [COVARIANCE_SPHERICAL] = {{1, 0, 0, 1}, {2, 0, 0, 2}},
        [COVARIANCE_TIED] = {{30, 0, 30, 1}, {30, 0, 30, 1}},
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    for (CovarianceKind kind = 0; kind < (int)COVARIANCE_KINDS; kind++) {
        g_auto(Matrix) points = matrix_new(600, 2);
        for (size_t row = 0; row < points.rows; row++) {
            const double *shape = shapes[kind][row % 2];
            double x = random_normal(random);
            double y = random_normal(random);
            matrix_row(points, row)[0] = shape[0] * x + shape[1] * y;
            matrix_row(points, row)[1] = shape[2] * x + shape[3] * y + 12 * (double)(row % 2);
        }
        g_autoptr(Run) run = best_of_any_kind(points, 2);
        g_assert_cmpint(run_latest(run)->mixture->kind, ==, kind);
        for (size_t cluster = 0; cluster < 2; cluster++)
            g_assert_cmpfloat_with_epsilon(run_latest(run)->mixture->weights[cluster], 0.5, 0.02);
    }
}

static char *digest_of_searches(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    GString *digest = g_string_new("");
    for (size_t trial = 0; trial < (size_t)SHAPE_COUNT * COVARIANCE_KINDS; trial++) {
        g_auto(Matrix) points = random_points(random, trial / COVARIANCE_KINDS, 300, 3);
        size_t k = MIN(4, brute_force_distinct(points));
        g_autoptr(Run) run = searched(points, matrix_slice(points, 0, k), trial % COVARIANCE_KINDS);
        g_assert_true(isfinite(mixture_run_bic(run)));
        g_string_append_printf(digest, "%a\n", mixture_run_bic(run));
    }
    return g_string_free(digest, FALSE);
}

static void test_awkward_data_gives_the_same_on_the_baseline(void)
{
    assert_same_on_the_baseline(digest_of_searches);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mixture/bad-start",
                    test_from_a_bad_start_it_reaches_the_fit_of_the_true_centres);
    g_test_add_func("/mixture/steps", test_the_step_of_each_coordinate_is_found);
    g_test_add_func("/mixture/rounding", test_rounding_makes_no_clusters);
    g_test_add_func("/mixture/collapsed", test_a_collapsed_fit_has_no_bic_to_be_chosen_by);
    g_test_add_func("/mixture/wide", test_blobs_are_counted_among_few_rows_in_many_features);
    g_test_add_func("/mixture/covariance", test_the_bic_chooses_the_covariance_that_made_the_rows);
    g_test_add_func("/mixture/few-values",
                    test_it_does_not_flatten_a_bell_on_a_feature_with_few_values);
    g_test_add_func("/mixture/baseline", test_awkward_data_gives_the_same_on_the_baseline);
    return g_test_run();
}
