#include "method/scores/scores.h"

#include <math.h>
#include <omp.h>

enum { CLASS_COUNT = 4 };

typedef struct {
    Observations observations;
    uint32_t *labels;
} Example;

static Example example_new(size_t rows, size_t columns, size_t k)
{
    Matrix points = matrix_new(rows, columns);
    int32_t *classes = g_new(int32_t, rows);
    uint32_t *labels = g_new(uint32_t, rows);
    for (size_t row = 0; row < rows; row++) {
        labels[row] = (uint32_t)((row * row + row / 3) % k);
        classes[row] = (int32_t)(labels[row] + (row % 5 == 0) + (row % 7 == 0)) % CLASS_COUNT;
        for (size_t i = 0; i < columns; i++)
            matrix_row(points, row)[i] = (double)((row * (37 + 11 * i) + i * i) % 101) / 10 +
                                         (double)(labels[row] * (i + 2) % 5 * 3);
    }
    return (Example){{points, classes, CLASS_COUNT}, labels};
}

static void example_clear(Example *example)
{
    matrix_clear(&example->observations.points);
    g_free((int32_t *)example->observations.classes);
    g_free(example->labels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Example, example_clear)

static Clustering *labelled(Observations observations, const uint32_t *labels, size_t k)
{
    size_t rows = observations.points.rows;
    return clustering_of_labels(observations,
                                memcpy(labels_new(rows), labels, rows * sizeof *labels), k, NULL);
}

static Scores measured(Observations observations, const uint32_t *labels, size_t k, size_t limit)
{
    Table table = {.class_count = observations.class_count};
    Dataset dataset = {.table = &table, .classes = (int32_t *)observations.classes};
    Space space = {
        .dataset = &dataset, .points = observations.points, .transformed = observations.points};
    g_autoptr(Clustering) clustering = labelled(observations, labels, k);
    Scores scores;
    g_assert_true(
        scores_measure(&scores, &space, (const Clustering *[]){clustering}, 1, limit, NULL, NULL));
    return scores;
}

static void assert_scores(Scores scores, Scores expected)
{
    g_assert_cmpfloat_with_epsilon(scores.silhouette, expected.silhouette, 1e-9);
    g_assert_cmpuint(scores.silhouette_rows, ==, expected.silhouette_rows);
    g_assert_cmpfloat_with_epsilon(scores.calinski_harabasz, expected.calinski_harabasz, 1e-9);
    g_assert_cmpfloat_with_epsilon(scores.davies_bouldin, expected.davies_bouldin, 1e-9);
    g_assert_cmpfloat_with_epsilon(scores.purity, expected.purity, 1e-12);
    g_assert_cmpfloat_with_epsilon(scores.adjusted_rand, expected.adjusted_rand, 1e-12);
}

static void test_scores_match_scikit_learn(void)
{
    const struct {
        size_t rows, columns, k;
        Scores expected;
    } cases[] = {
        {10,
         1,
         2,
         {0.292150638949057, 10, 7.225463488460076, 0.6481420943663512, 0.7, 0.3063583815028902}},
        {101,
         2,
         3,
         {0.43833589666836653, 101, 117.3722362957552, 0.8033835034437967, 0.6732673267326733,
          0.3975249704525967}},
        {700,
         5,
         7,
         {0.09888903358771318, 700, 220.77313702790192, 9.809679562989512, 0.7028571428571428,
          0.31840462343410036}},
        {1300,
         19,
         12,
         {-0.00881024573735975, 1300, 225.65614005543355, 38.012186916914196, 0.6861538461538461,
          0.18032922910676608}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Example) example = example_new(cases[i].rows, cases[i].columns, cases[i].k);
        for (size_t empty = 0; empty <= 2; empty += 2)
            assert_scores(measured(example.observations, example.labels, cases[i].k + empty,
                                   SILHOUETTE_SUMMARY_LIMIT),
                          cases[i].expected);
    }
}

static void test_undefined_scores_are_nan(void)
{
    Observations three = {.points = {(double[]){0, 1, 5}, 3, 1}};
    for (uint32_t step = 0; step <= 1; step++) {
        Scores scores = measured(three, (uint32_t[]){0, step, 2 * step}, 3, 3);
        g_assert_true(isnan(scores.silhouette) && isnan(scores.calinski_harabasz));
        g_assert_true(isnan(scores.davies_bouldin));
        g_assert_true(isnan(scores.purity) && isnan(scores.adjusted_rand));
    }
    g_assert_true(isnan(purity_baseline(three)));
}

static void test_equal_rows_and_lone_rows(void)
{
    Observations five = {.points = {(double[]){0.1, 0.1, 0.1, 0.1, 7}, 5, 1}};
    Scores scores = measured(five, (uint32_t[]){0, 0, 0, 0, 1}, 2, 5);
    g_assert_cmpfloat(scores.silhouette, ==, 0.8);
    g_assert_cmpfloat(scores.davies_bouldin, ==, 0);
    g_assert_true(isnan(scores.calinski_harabasz));
    g_assert_cmpfloat(measured(five, (uint32_t[]){0, 0, 1, 1, 2}, 3, 5).silhouette, ==, 0);
}

static void test_rows_without_a_class_are_not_scored(void)
{
    Observations six = {{(double[]){0, 1, 2, 7, 8, 9}, 6, 1}, (int32_t[]){1, -1, 1, 0, -1, -1}, 2};
    const uint32_t labels[] = {0, 0, 0, 1, 1, 1};
    Scores scores = measured(six, labels, 2, 6);
    g_assert_cmpfloat(scores.purity, ==, 1);
    g_assert_cmpfloat(scores.adjusted_rand, ==, 1);
    g_assert_cmpfloat(purity_baseline(six), ==, 2.0 / 3);
    g_autofree uint32_t *counts = cluster_class_counts(six, labels, 2);
    const uint32_t expected[] = {0, 2, 1, 0};

    g_assert_cmpmem(counts, sizeof expected, expected, sizeof expected);
}

// Two of six rows are in pure clusters, and the rest, of both classes, are noise.
static void test_noise_is_one_more_cluster_against_classes(void)
{
    Observations six = {{(double[]){0, 1, 2, 7, 8, 9}, 6, 1}, (int32_t[]){0, 0, 0, 1, 1, 1}, 2};
    Scores scores = measured(six, (uint32_t[]){0, 2, 2, 2, 2, 1}, 2, 6);
    g_assert_cmpfloat(scores.purity, ==, 4.0 / 6);
    // Of 15 pairs, 6 share a cluster, 6 a class, and 2 both.
    g_assert_cmpfloat_with_epsilon(scores.adjusted_rand, (2 - 2.4) / (6 - 2.4), 1e-15);
}

static void test_noise_is_left_out(void)
{
    Observations six = {.points = {(double[]){50, 0, 1, -9, 7, 9}, 6, 1}};
    Observations four = {.points = {(double[]){0, 1, 7, 9}, 4, 1}};
    Scores with = measured(six, (uint32_t[]){2, 0, 0, 2, 1, 1}, 2, 6);
    Scores without = measured(four, (uint32_t[]){0, 0, 1, 1}, 2, 6);
    g_assert_cmpmem(&with, sizeof with, &without, sizeof without);
    for (size_t k = 0; k <= 1; k++) {
        Scores scores = measured(four, (uint32_t[]){0, 0, 0, k}, k, 6);
        g_assert_true(isnan(scores.silhouette) && isnan(scores.davies_bouldin));
    }
}

static void test_means_keep_far_offset_digits(void)
{
    g_auto(Matrix) values = matrix_new(400000, 1);
    g_autofree uint32_t *labels = g_new(uint32_t, values.rows);
    for (uint32_t row = 0; row < values.rows; row++) {
        labels[row] = row % 2 * 2;
        values.values[row] = 1e15 + row % 4;
    }
    g_auto(Matrix) all = cluster_means(values, labels, 3);
    const double *means = all.values;
    g_assert_cmpfloat(means[0], ==, 1e15 + 1);
    g_assert_true(isnan(means[1]));
    g_assert_cmpfloat(means[2], ==, 1e15 + 2);
}

static void test_sampled_silhouette_is_close_and_says_so(void)
{
    g_auto(Example) example = example_new(3000, 2, 3);
    Scores exact = measured(example.observations, example.labels, 3, 3000);
    Scores sampled = measured(example.observations, example.labels, 3, 1000);
    g_assert_cmpuint(sampled.silhouette_rows, ==, 1000);
    g_assert_cmpfloat_with_epsilon(sampled.silhouette, exact.silhouette, 0.03);
    g_assert_cmpfloat(sampled.calinski_harabasz, ==, exact.calinski_harabasz);

    g_auto(Example) wide = example_new(700, 64, 3);
    g_assert_cmpuint(measured(wide.observations, wide.labels, 3, 1200).silhouette_rows, ==, 600);
}

static void test_shared_distances_give_each_silhouette(void)
{
    g_auto(Example) three = example_new(777, 3, 3);
    g_auto(Example) seven = example_new(777, 3, 7);
    Scores scores[2];
    g_autoptr(Clustering) first = labelled(three.observations, three.labels, 3);
    g_autoptr(Clustering) second = labelled(three.observations, seven.labels, 7);
    const Clustering *both[] = {first, second};
    Space space = {.points = three.observations.points, .transformed = three.observations.points};
    g_assert_true(scores_measure(scores, &space, both, 2, 777, NULL, NULL));
    for (size_t i = 0; i < 2; i++)
        g_assert_cmpfloat_with_epsilon(
            scores[i].silhouette,
            measured(three.observations, both[i]->labels, both[i]->k, 777).silhouette, 1e-13);
}

static void test_threads_change_no_bit(void)
{
    g_auto(Example) example = example_new(100000, 6, 5);
    omp_set_num_threads(1);
    Scores alone = measured(example.observations, example.labels, 5, 1500);
    omp_set_num_threads(3);
    Scores together = measured(example.observations, example.labels, 5, 1500);
    g_assert_cmpmem(&alone, sizeof alone, &together, sizeof together);
}

static void test_davies_bouldin_skips_no_pair_that_matters(void)
{
    enum { K = 400 };
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (size_t columns = 1; columns <= 6; columns++) {
        g_auto(Matrix) means = matrix_new(K, columns);
        for (size_t i = 0; i < matrix_size(means); i++)
            means.values[i] = g_rand_int_range(random, 0, 200);
        size_t sizes[K];
        double sums[K];
        for (size_t i = 0; i < K; i++) {
            sizes[i] = (size_t)g_rand_int_range(random, 0, 3);
            sums[i] = sizes[i] > 1 ? exp(g_rand_double_range(random, -3, 4)) : 0;
        }
        double total = 0;
        double occupied = 0;
        for (size_t a = 0; a < K; a++) {
            double worst = 0;
            for (size_t b = 0; b < K; b++) {
                double square =
                    squared_distance(matrix_row(means, a), matrix_row(means, b), columns);
                if (sizes[a] > 0 && sizes[b] > 0 && square > 0)
                    worst = fmax(worst, (sums[a] / (double)sizes[a] + sums[b] / (double)sizes[b]) /
                                            sqrt(square));
            }
            total += worst;
            occupied += sizes[a] > 0;
        }
        g_assert_cmpfloat_with_epsilon(davies_bouldin(means, sizes, sums, NULL), total / occupied,
                                       1e-12);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scores/scores-match-scikit-learn", test_scores_match_scikit_learn);
    g_test_add_func("/scores/undefined-scores-are-nan", test_undefined_scores_are_nan);
    g_test_add_func("/scores/equal-rows-and-lone-rows", test_equal_rows_and_lone_rows);
    g_test_add_func("/scores/rows-without-a-class-are-not-scored",
                    test_rows_without_a_class_are_not_scored);
    g_test_add_func("/scores/noise-is-left-out", test_noise_is_left_out);
    g_test_add_func("/scores/means-keep-far-offset-digits", test_means_keep_far_offset_digits);
    g_test_add_func("/scores/sampled-silhouette-is-close-and-says-so",
                    test_sampled_silhouette_is_close_and_says_so);
    g_test_add_func("/scores/shared-distances-give-each-silhouette",
                    test_shared_distances_give_each_silhouette);
    g_test_add_func("/scores/threads-change-no-bit", test_threads_change_no_bit);
    g_test_add_func("/scores/davies-bouldin-of-many",
                    test_davies_bouldin_skips_no_pair_that_matters);
    g_test_add_func("/scores/noise-against-classes",
                    test_noise_is_one_more_cluster_against_classes);
    return g_test_run();
}
