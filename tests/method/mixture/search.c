// The search by splitting and merging.
#include "../../util/baseline.h"
#include "support.h"

static MixtureRun *searched(Matrix points, Matrix centres, CovarianceKind kind)
{
    MixtureOptions options = options_from(centres, kind);
    options.search = true;
    return fitted(points, options);
}

// With one component, the fit is the rows' own mean and covariance.
static void test_merging_two_halves_gives_the_fit_of_all_the_rows(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Matrix centres = {(double[]){0, 0, 0, 50, -30, 20}, 2, 3};
    g_auto(Matrix) points = points_around(random, centres, 101);
    for (CovarianceKind kind = 0; kind <= COVARIANCE_SPHERICAL; kind++) {
        g_autoptr(MixtureRun) two = fitted(points, options_from(centres, kind));
        g_autoptr(MixtureRun) one = fitted(points, options_from(matrix_slice(centres, 0, 1), kind));
        const Mixture *whole = final_iteration(one)->mixture;
        g_autoptr(Mixture) merged = mixture_copy(final_iteration(two)->mixture, NULL);
        g_assert_true(mixture_merge(merged, 0, merged, 0, 1));
        g_assert_cmpfloat_with_epsilon(merged->log_peaks[0], whole->log_peaks[0], 1e-9);
        for (size_t i = 0; i < centres.columns; i++)
            g_assert_cmpfloat_with_epsilon(merged->means.values[i], whole->means.values[i], 1e-9);
        for (size_t i = 0; i < whole->covariances.columns; i++)
            g_assert_cmpfloat_with_epsilon(merged->covariances.values[i],
                                           whole->covariances.values[i], 1e-9);
    }
}

static void test_the_covariance_times_the_gradient_leads_to_the_mean(void)
{
    g_autoptr(Mixture) mixture =
        mixture_from_parameters(COVARIANCE_FULL, (double[]){1}, (Matrix){(double[]){1, 2}, 1, 2},
                                (Matrix){(double[]){4, 3, 3, 9}, 1, 4}, NULL);
    double gradient[2] = {0};
    mixture_gradient(mixture, 0, (double[]){6, -5}, gradient);
    g_assert_cmpfloat_with_epsilon(4 * gradient[0] + 3 * gradient[1], -5, 1e-12);
    g_assert_cmpfloat_with_epsilon(3 * gradient[0] + 9 * gradient[1], 7, 1e-12);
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

        g_autoptr(MixtureRun) truth = fitted(points, options_from(centres, kind));
        g_autoptr(MixtureRun) run = searched(points, crowded, kind);
        g_assert_cmpfloat(final_iteration(run)->log_likelihood, >,
                          final_iteration(truth)->log_likelihood - 1e-4);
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
    g_autoptr(MixtureRun) run = searched(points, centres, COVARIANCE_FULL);
    for (size_t row = 0; row < points.rows; row++)
        g_assert_cmpuint(mixture_run_result(run)->labels[row], ==, row % 2);
}

static char *digest_of_searches(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    GString *digest = g_string_new("");
    for (size_t trial = 0; trial < (size_t)SHAPE_COUNT * COVARIANCE_KINDS; trial++) {
        g_auto(Matrix) points = random_points(random, trial / COVARIANCE_KINDS, 300, 3);
        size_t k = MIN(4, brute_force_distinct(points));
        g_autoptr(MixtureRun) run =
            searched(points, matrix_slice(points, 0, k), trial % COVARIANCE_KINDS);
        g_assert_true(isfinite(mixture_run_result(run)->bic));
        g_string_append_printf(digest, "%a\n", mixture_run_result(run)->bic);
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
    g_test_add_func("/mixture/merging", test_merging_two_halves_gives_the_fit_of_all_the_rows);
    g_test_add_func("/mixture/gradient", test_the_covariance_times_the_gradient_leads_to_the_mean);
    g_test_add_func("/mixture/bad-start",
                    test_from_a_bad_start_it_reaches_the_fit_of_the_true_centres);
    g_test_add_func("/mixture/few-values",
                    test_it_does_not_flatten_a_bell_on_a_feature_with_few_values);
    g_test_add_func("/mixture/baseline", test_awkward_data_gives_the_same_on_the_baseline);
    return g_test_run();
}
