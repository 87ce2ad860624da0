#include "method/classifier.h"
#include "support.h"

static void test_saved_parameters_give_the_same_mixture(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(Matrix) points = random_points(random, SHAPE_BLOBS, 500, 4);
    for (CovarianceKind kind = 0; kind < (int)COVARIANCE_KINDS; kind++) {
        g_autoptr(Run) run = fitted(points, options_from(matrix_slice(points, 0, 6), kind));
        const Mixture *saved = run_latest(run)->mixture;
        g_autoptr(Mixture) rebuilt =
            mixture_from_parameters(kind, saved->weights, saved->means, saved->covariances, NULL);
        g_assert_cmpmem(rebuilt->log_peaks, 6 * sizeof(double), saved->log_peaks,
                        6 * sizeof(double));
        uint32_t labels[500];
        mixture_assign(rebuilt, points, labels);
        g_assert_cmpmem(labels, sizeof labels, run->result->labels, sizeof labels);
    }
}

static void assert_refused(const double *weights, Matrix means, Matrix covariances,
                           const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(mixture_from_parameters(COVARIANCE_FULL, weights, means, covariances, &error));
    g_assert_nonnull(strstr(error->message, cause));
}

#define ROW(...) ((Matrix){(double[]){__VA_ARGS__}, 1, COLUMN(__VA_ARGS__).rows})

static void test_parameters_that_are_no_mixture_are_refused(void)
{
    const double one[] = {1};
    assert_refused(one, ROW(0, 0), ROW(1, 2, 2, 1), "positive definite");
    assert_refused(one, ROW(0, 0), ROW(1, 0.5, 0, 1), "symmetric");
    assert_refused((double[]){0.5}, ROW(0), ROW(1), "add up to 1");
    assert_refused((double[]){1.5, -0.5}, COLUMN(0, 1), COLUMN(1, 1), "0 or more");
}

static void test_a_saved_mixture_of_the_wrong_shape_or_no_number_is_refused(void)
{
    static const char *const texts[] = {"[[1, 1]]", "[[1, 0, 0, null]]", "[[1, 0, 0, 1]]"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        json_auto_t *json =
            json_pack("{ss s[f] s[[ff]] so}", "covariance", "full", "weights", 1., "means", 0., 0.,
                      "covariances", json_loads(texts[i], 0, NULL));
        g_autoptr(Mixture) mixture = gmm_method.classifier->load(json, 1, 2, NULL);
        g_assert_cmpint(mixture != NULL, ==, i == 2);
    }
}

static void test_shares_are_those_of_two_normal_densities(void)
{
    g_autoptr(Mixture) mixture = mixture_from_parameters(COVARIANCE_SPHERICAL, (double[]){0.5, 0.5},
                                                         COLUMN(-1, 1), COLUMN(1, 1), NULL);
    TopShares tops[3];
    mixture_top_shares(mixture, COLUMN(0, 0.5, 1e300), tops);
    g_assert_cmpuint(tops[0].clusters[0], ==, 0); // a tie
    g_assert_cmpuint(tops[0].clusters[1], ==, 1);
    g_assert_cmpuint(tops[1].clusters[0], ==, 1);
    g_assert_cmpfloat_with_epsilon(tops[1].shares[0], 1 / (1 + exp(-1)), 1e-7);
    g_assert_cmpfloat(tops[2].shares[0] + tops[2].shares[1], ==, 1);
}

static void test_bic_counts_the_free_parameters(void)
{
    // Two weights, twelve coordinates, and three covariances of ten, four or one, or one of ten.
    static const double parameters[] = {44, 26, 17, 24};
    for (CovarianceKind kind = 0; kind < (int)COVARIANCE_KINDS; kind++) {
        g_autoptr(Mixture) mixture = mixture_new(kind, 3, 4, NULL);
        g_assert_cmpfloat_with_epsilon(mixture_bic(mixture, -2, 150),
                                       600 + parameters[kind] * log(150), 1e-10);
    }
}

static void test_bic_is_lowest_at_the_true_k(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_auto(Matrix) points = points_around(random, COLUMN(0, 8, 16), 900);
    double bics[6];
    for (size_t k = 1; k < G_N_ELEMENTS(bics); k++) {
        g_autoptr(Run) run =
            fitted(points, options_from(matrix_slice(points, 0, k), COVARIANCE_FULL));
        bics[k] = mixture_run_bic(run);
    }
    for (size_t k = 1; k < G_N_ELEMENTS(bics); k++)
        g_assert_true(k == 3 || bics[k] > bics[3]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mixture/saved-parameters-give-the-same-mixture",
                    test_saved_parameters_give_the_same_mixture);
    g_test_add_func("/mixture/parameters-that-are-no-mixture-are-refused",
                    test_parameters_that_are_no_mixture_are_refused);
    g_test_add_func("/mixture/shares-are-those-of-two-normal-densities",
                    test_shares_are_those_of_two_normal_densities);
    g_test_add_func("/mixture/bic-counts-the-free-parameters", test_bic_counts_the_free_parameters);
    g_test_add_func("/mixture/bic-is-lowest-at-the-true-k", test_bic_is_lowest_at_the_true_k);
    g_test_add_func("/mixture/wrong-shape",
                    test_a_saved_mixture_of_the_wrong_shape_or_no_number_is_refused);
    return g_test_run();
}
