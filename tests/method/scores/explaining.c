// What a report says of each row and each cluster.
#include "../../space/support.h"
#include "../kmeans/support.h"
#include "method/profile.h"
#include "method/scores/scores.h"
#include "method/trial.h"
#include "task/solution/explanation.h"

#include <omp.h>

// Row i is in blob i % 3, and blob b is `gap` out along feature b.
static Matrix blobs_new(size_t rows, size_t columns, double gap)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Matrix values = matrix_new(rows, columns);
    for (size_t i = 0; i < matrix_size(values); i++)
        values.values[i] = 100 + random_normal(random) + gap * (i / columns % 3 == i % columns);
    return values;
}

// Row i gets label i % period, so that a period above k makes noise.
static Clustering *in_turn(const Space *space, size_t period, size_t k)
{
    uint32_t *labels = labels_new(space->points.rows);
    for (size_t row = 0; row < space->points.rows; row++)
        labels[row] = (uint32_t)(row % period);
    return clustering_of_labels(space_observations(space), labels, k, NULL);
}

static Scores scores_of(const Space *space, const Clustering *clustering)
{
    Scores scores;
    g_assert_true(scores_measure(&scores, space, &clustering, 1, 1000, NULL, NULL));
    return scores;
}

static void test_scores_are_in_all_the_features(void)
{
    g_auto(Matrix) values = blobs_new(200, 9, 3);
    g_autoptr(Space) reduced = space_of(values, STANDARD);
    g_autoptr(Space) full = space_of(values, STANDARD_FULL);
    g_autoptr(Clustering) clustering = in_turn(reduced, 3, 3);
    Scores scores = scores_of(reduced, clustering);
    Scores expected = scores_of(full, clustering);
    g_assert_cmpfloat(scores.silhouette, ==, expected.silhouette);
    g_assert_cmpfloat_with_epsilon(scores.calinski_harabasz, expected.calinski_harabasz, 1e-9);
    g_assert_cmpfloat_with_epsilon(scores.davies_bouldin, expected.davies_bouldin, 1e-9);
}

static double brute_force_silhouette(Matrix points, const Clustering *clustering, size_t row)
{
    double sums[4] = {0};
    for (size_t other = 0; other < points.rows; other++)
        sums[clustering->labels[other]] += sqrt(
            squared_distance(matrix_row(points, row), matrix_row(points, other), points.columns));
    size_t own = clustering->labels[row];
    double within = sums[own] / (double)(clustering->sizes[own] - 1);
    double nearest = INFINITY;
    for (size_t cluster = 0; cluster < clustering->k; cluster++)
        if (cluster != own)
            nearest = fmin(nearest, sums[cluster] / (double)clustering->sizes[cluster]);
    return (nearest - within) / fmax(nearest, within);
}

static void test_each_rows_silhouette_is_exact(void)
{
    g_auto(Matrix) values = blobs_new(203, 7, 3);
    g_autoptr(Space) space = space_of(values, STANDARD);
    g_autoptr(Space) full = space_of(values, STANDARD_FULL);
    g_autoptr(Clustering) clustering = in_turn(space, 3, 2);
    g_auto(RowSilhouettes) silhouettes = {0};
    g_assert_true(row_silhouettes_measure(&silhouettes, space, clustering, NULL, NULL));
    g_assert_true(silhouettes.exact);
    for (size_t row = 0; row < values.rows; row++)
        if (row % 3 == 2)
            g_assert_true(isnan(silhouettes.values[row]));
        else
            g_assert_cmpfloat_with_epsilon(silhouettes.values[row],
                                           brute_force_silhouette(full->points, clustering, row),
                                           1e-12);
    g_assert_cmpfloat_with_epsilon(silhouettes.mean, scores_of(space, clustering).silhouette,
                                   1e-12);

    g_autoptr(Clustering) one = in_turn(space, 1, 1);
    g_auto(RowSilhouettes) undefined = {0};
    g_assert_true(row_silhouettes_measure(&undefined, space, one, NULL, NULL));
    g_assert_true(isnan(undefined.values[0]) && isnan(undefined.mean));
}

static void test_sampled_silhouettes_are_close_and_flagged(void)
{
    if (!g_test_thorough() && g_strcmp0(g_getenv("KREEL_SIMD"), "avx2") != 0) {
        g_test_skip("it takes a second, so one instruction set is enough");
        return;
    }
    g_auto(Matrix) values = blobs_new(15000, 100, 12);
    g_autoptr(Space) space = space_of(values, RAW);
    g_autoptr(Clustering) clustering = in_turn(space, 3, 3);
    g_auto(RowSilhouettes) silhouettes = {0};
    g_assert_true(row_silhouettes_measure(&silhouettes, space, clustering, NULL, NULL));
    g_assert_false(silhouettes.exact);
    g_assert_cmpuint(silhouettes.compared_rows, <, values.rows);
    for (size_t row = 0; row < values.rows; row += 1001)
        g_assert_cmpfloat_with_epsilon(silhouettes.values[row],
                                       brute_force_silhouette(values, clustering, row), 0.005);
}

static void test_typical_rows_outliers_and_shares(void)
{
    enum { ROWS = 40 };
    double values[ROWS];
    for (size_t row = 0; row < ROWS; row++)
        values[row] = (row % 4 < 2 ? 1 : -1) * (row % 2 ? 0.1 : 1);
    values[0] = 21; // the first cluster's mean becomes 1
    g_autoptr(Space) space = space_of((Matrix){values, ROWS, 1}, RAW);
    g_autoptr(Clustering) clustering = in_turn(space, 2, 2);
    Exemplars exemplars[2];
    g_assert_true(exemplars_find(exemplars, space, clustering, NULL, NULL));
    g_assert_cmpuint(exemplars[0].outlier_count, ==, 1);
    g_assert_cmpuint(exemplars[0].outliers.rows[0], ==, 0);
    g_assert_cmpfloat(exemplars[0].outliers.distances[0], ==, 20);
    const size_t typical[MOST_EXEMPLARS] = {4, 8, 12, 16, 20, 24, 28, 32, 36, 2};
    g_assert_cmpmem(exemplars[0].typical.rows, sizeof typical, typical, sizeof typical);
    g_assert_cmpuint(exemplars[1].outlier_count, ==, 0);
    g_assert_cmpfloat_with_epsilon(exemplars[0].sse_share, 440 / 440.2, 1e-12);
}

static void test_traits_are_the_features_that_differ(void)
{
    g_auto(Matrix) values = blobs_new(900, 6, 10);
    SpaceOptions options = STANDARD;
    options.log = "1,2";
    g_autoptr(Space) space = space_of(values, options);
    g_autoptr(Clustering) clustering = in_turn(space, 3, 3);
    g_auto(Matrix) means = profile_means(space, clustering);
    g_auto(Matrix) contrasts = profile_contrasts(space, means);
    g_auto(Matrix) centres = profile_centres(space, clustering);
    for (size_t cluster = 0; cluster < 3; cluster++) {
        Traits traits = profile_traits(contrasts, cluster);
        g_assert_cmpuint(traits.count, ==, 3);
        g_assert_cmpuint(traits.features[0], ==, cluster);
        double sum = 0;
        for (size_t row = cluster; row < values.rows; row += 3)
            sum += matrix_row(values, row)[cluster];
        g_assert_cmpfloat_with_epsilon(matrix_row(means, cluster)[cluster], sum / 300, 1e-10);
        g_assert_cmpfloat_with_epsilon(matrix_row(contrasts, cluster)[cluster],
                                       (20.0 / 3) / sqrt(200.0 / 9 + 1), 0.03);
        double point[VIEW_AXES];
        space_point_from_file(space, matrix_row(centres, cluster), point);
        g_assert_cmpfloat(
            squared_distance(point, matrix_row(clustering->centres, cluster), VIEW_AXES), <, 1e-20);
    }
}

static Stability stability_of(Space *space, const Method *method, size_t k)
{
    g_auto(Recipe) whole = recipe_default();
    whole.method = method;
    whole.options.linkage = LINKAGE_WARD;
    whole.options.best = true;
    whole.options.eps = 2;
    Recipe recipe = trial_recipe(&whole, k);
    trial_autoclear Fit fit = {.recipe = &recipe, .space = space};
    g_assert_true(trial_run(&fit, NULL, NULL));
    Stability stability;
    g_assert_true(stability_measure(&stability, space, fit.result, &recipe, NULL, NULL));
    return stability;
}

static void test_true_clusters_survive_resampling_and_noise_does_not(void)
{
    g_auto(Matrix) blobs = blobs_new(300, 8, 10);
    g_auto(Matrix) noise = blobs_new(300, 8, 0);
    g_autoptr(Space) apart = space_of(blobs, RAW);
    g_autoptr(Space) cloud = space_of(noise, RAW);
    for (int tree = 0; tree < 2; tree++) {
        const Method *method = tree ? &tree_method : &kmeans_method;
        g_auto(Stability) firm = stability_of(apart, method, 3);
        g_auto(Stability) loose = stability_of(cloud, method, 3);
        for (size_t cluster = 0; cluster < 3; cluster++) {
            g_assert_cmpfloat(firm.jaccards[cluster], ==, 1);
            g_assert_cmpfloat(loose.jaccards[cluster], <, STABLE_JACCARD);
        }
    }
}

// One resample of noise may give almost anything, but the mean of twenty is steady.
static void test_stability_hardly_depends_on_the_seed(void)
{
    g_auto(Matrix) noise = blobs_new(300, 8, 0);
    g_autoptr(Space) cloud = space_of(noise, RAW);
    g_auto(Recipe) whole = recipe_default();
    Recipe recipe = trial_recipe(&whole, 3);
    trial_autoclear Fit fit = {.recipe = &recipe, .space = cloud};
    g_assert_true(trial_run(&fit, NULL, NULL));
    g_auto(Stability) first = {0};
    g_assert_true(stability_measure(&first, cloud, fit.result, &recipe, NULL, NULL));
    for (recipe.options.seed = 100; recipe.options.seed < 900; recipe.options.seed += 100) {
        g_auto(Stability) other = {0};
        g_assert_true(stability_measure(&other, cloud, fit.result, &recipe, NULL, NULL));
        for (size_t cluster = 0; cluster < 3; cluster++)
            g_assert_cmpfloat_with_epsilon(other.jaccards[cluster], first.jaccards[cluster], 0.15);
    }
    g_assert_cmpuint(first.resamples, ==, 20);
}

static void test_mixtures_and_dense_regions_survive_too(void)
{
    g_auto(Matrix) blobs = blobs_new(600, 3, 20);
    g_autoptr(Space) space = space_of(blobs, RAW);
    for (int dense = 0; dense < 2; dense++) {
        g_auto(Stability) stability = stability_of(space, dense ? &dbscan_method : &gmm_method, 3);
        for (size_t cluster = 0; cluster < 3; cluster++)
            g_assert_cmpfloat(stability.jaccards[cluster], >, 0.95);
    }
    g_auto(Matrix) many = blobs_new(5001, 3, 20);
    g_autoptr(Space) large = space_of(many, RAW);
    g_auto(Stability) unjudged = stability_of(large, &dbscan_method, 3);
    g_assert_true(unjudged.resamples == 0 && isnan(unjudged.jaccards[0]));
}

static void test_resampling_takes_a_sample_and_any_threads(void)
{
    g_auto(Matrix) values = blobs_new(6000, 3, 2);
    g_autoptr(Space) space = space_of(values, RAW);
    omp_set_num_threads(1);
    g_auto(Stability) alone = stability_of(space, &kmeans_method, 3);
    omp_set_num_threads(3);
    g_auto(Stability) together = stability_of(space, &kmeans_method, 3);
    g_assert_cmpuint(alone.rows, ==, 5000);
    g_assert_cmpmem(alone.jaccards, 3 * sizeof(double), together.jaccards, 3 * sizeof(double));
}

static void test_resampling_takes_a_cluster_for_each_row(void)
{
    g_autoptr(Space) space = space_of(COLUMN(1, 5, 20), RAW);
    g_auto(Stability) stability = stability_of(space, &kmeans_method, 3);
    g_assert_cmpfloat(stability.jaccards[0], ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/explaining/scores-are-in-all-the-features",
                    test_scores_are_in_all_the_features);
    g_test_add_func("/explaining/each-rows-silhouette-is-exact",
                    test_each_rows_silhouette_is_exact);
    g_test_add_func("/explaining/sampled-silhouettes-are-close-and-flagged",
                    test_sampled_silhouettes_are_close_and_flagged);
    g_test_add_func("/explaining/typical-rows-outliers-and-shares",
                    test_typical_rows_outliers_and_shares);
    g_test_add_func("/explaining/traits-are-the-features-that-differ",
                    test_traits_are_the_features_that_differ);
    g_test_add_func("/explaining/true-clusters-survive-resampling-and-noise-does-not",
                    test_true_clusters_survive_resampling_and_noise_does_not);
    g_test_add_func("/explaining/mixtures-and-dense-regions-survive-too",
                    test_mixtures_and_dense_regions_survive_too);
    g_test_add_func("/explaining/resampling-takes-a-sample-and-any-threads",
                    test_resampling_takes_a_sample_and_any_threads);
    g_test_add_func("/explaining/resampling-takes-a-cluster-for-each-row",
                    test_resampling_takes_a_cluster_for_each_row);
    g_test_add_func("/explaining/stability-and-the-seed",
                    test_stability_hardly_depends_on_the_seed);
    return g_test_run();
}
