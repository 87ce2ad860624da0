#include "task/sweep/sweep.h"
#include "../method/kmeans/support.h"
#include "../space/support.h"

#include <math.h>

static Sweep *swept_by(const Method *method, Matrix points, size_t first, size_t last, Job *job,
                       GError **error)
{
    g_auto(Recipe) recipe = recipe_default();
    recipe.method = method;
    recipe.options.linkage = LINKAGE_WARD;
    g_autoptr(GArray) ks = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t k = first; k <= last; k++)
        g_array_append_val(ks, k);
    g_autoptr(Dataset) dataset = dataset_of(points);
    g_autoptr(Space) space = space_new(dataset, &RAW, false, NULL, NULL);
    Sweep *sweep = sweep_new(space, &recipe, ks, job, error);
    if (sweep)
        g_test_message("%zu x %zu: %s", points.rows, points.columns, sweep->reason);
    return sweep;
}

static Sweep *swept(Matrix points, size_t last)
{
    return swept_by(&kmeans_method, points, 1, last, NULL, NULL);
}

static void assert_guess(Matrix points, size_t last, size_t k, Confidence confidence)
{
    g_autoptr(Sweep) sweep = swept(points, last);
    g_assert_cmpuint(sweep->suggested_k, ==, k);
    g_assert_cmpint(sweep->confidence, ==, confidence);
    g_assert_false(sweep->cut_short);
}

typedef struct {
    size_t rows;
    double x;
    double y;
    double spread;
} Blob;

// Any further dimensions are noise.
static Matrix blobs_new(const Blob *blobs, size_t count, size_t dimensions)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    GArray *values = g_array_new(false, false, sizeof(double));
    for (const Blob *blob = blobs; blob < blobs + count; blob++)
        for (size_t i = 0; i < blob->rows * dimensions; i++) {
            size_t axis = i % dimensions;
            double value = (axis == 0) * blob->x + (axis == 1) * blob->y +
                           blob->spread * random_normal(random);
            g_array_append_val(values, value);
        }
    size_t rows = values->len / dimensions;
    return (Matrix){(void *)g_array_free(values, false), rows, dimensions};
}

static void test_clear_blobs_are_counted(void)
{
    const Blob blobs[] = {{40, 0, 0, 1}, {25, 10, 9, 1}, {60, 21, -2, 1}, {30, 32, 12, 1}};
    for (size_t dimensions = 1; dimensions <= 16; dimensions *= 4)
        for (size_t count = 2; count <= G_N_ELEMENTS(blobs); count++) {
            g_auto(Matrix) points = blobs_new(blobs, count, dimensions);
            assert_guess(points, 6, count, CONFIDENCE_CLEAR);
        }
}

// As genes come: the means of so few rows are far off in so many dimensions.
static void test_a_few_wide_rows_show_their_clusters_and_their_noise_none(void)
{
    const Blob blobs[] = {{14, 0, 0, 1}, {9, 22, 0, 1}, {17, 0, 22, 1}, {12, 22, 22, 1}};
    g_auto(Matrix) points = blobs_new(blobs, G_N_ELEMENTS(blobs), 1500);
    assert_guess(points, 8, G_N_ELEMENTS(blobs), CONFIDENCE_WEAK);
    g_auto(Matrix) noise = blobs_new(&(Blob){.rows = 52, .spread = 1}, 1, 1500);
    assert_guess(noise, 8, 0, CONFIDENCE_NONE);
}

static void test_clusters_win_over_groups_of_them(void)
{
    const Blob blobs[] = {{400, 0, 0, 0.5}, {400, 6, 1, 0.5}, {40, 60, 0, 1.5}, {40, 62, 16, 1.5}};
    g_auto(Matrix) points = blobs_new(blobs, G_N_ELEMENTS(blobs), 2);
    assert_guess(points, 6, 4, CONFIDENCE_CLEAR);
}

// The silhouette would cut each in two.
static void test_long_clusters_stay_whole(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_auto(Matrix) points = matrix_new(800, 2);
    for (size_t row = 0; row < points.rows; row++)
        matrix_set_row(points, row,
                       (double[]){(double)(row % 2) * 6 + random_normal(random),
                                  g_rand_double_range(random, -4.8, 4.8)});
    g_autoptr(Sweep) sweep = swept(points, 6);
    g_assert_cmpfloat(sweep->entries[3].scores.silhouette, >, sweep->entries[1].scores.silhouette);
    g_assert_cmpuint(sweep->suggested_k, ==, 2);
}

static void test_overlapping_clusters_are_a_weak_guess(void)
{
    const Blob blobs[] = {{200, 0, 0, 1}, {200, 3.7, 0, 1}, {200, 1.8, 3.2, 1}};
    g_auto(Matrix) points = blobs_new(blobs, G_N_ELEMENTS(blobs), 2);
    assert_guess(points, 6, 3, CONFIDENCE_WEAK);
}

static void test_a_stray_row_hides_no_clusters(void)
{
    const Blob blobs[] = {{50, 0, 0, 1}, {50, 10, 0, 1}, {50, 0, 10, 1}, {1, 300, 300, 1}};
    g_auto(Matrix) points = blobs_new(blobs, G_N_ELEMENTS(blobs), 2);
    assert_guess(points, 6, 4, CONFIDENCE_WEAK);
}

static void test_a_few_rows_are_never_clear(void)
{
    assert_guess(COLUMN(1, 2, 3, 21, 22, 23, 41, 42, 43), 6, 3, CONFIDENCE_WEAK);
}

static void test_the_steps_of_a_die_are_no_gaps(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_auto(Matrix) throws = matrix_new(600, 1);
    for (size_t row = 0; row < throws.rows; row++)
        throws.values[row] = g_rand_int_range(random, 1, 7);
    assert_guess(throws, 10, 0, CONFIDENCE_NONE);
}

static void test_noise_is_never_clear(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    const size_t shapes[][2] = {{50, 1}, {400, 1}, {60, 2}, {400, 2}, {200, 3}, {100, 8}, {40, 90}};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_auto(Matrix) uniform = random_points(random, SHAPE_UNIFORM, shapes[i][0], shapes[i][1]);
        g_auto(Matrix) normal = blobs_new(&(Blob){shapes[i][0], 0, 0, 1}, 1, shapes[i][1]);
        for (int is_normal = 0; is_normal < 2; is_normal++) {
            g_autoptr(Sweep) sweep = swept(is_normal ? normal : uniform, 5);
            g_assert_cmpint(sweep->confidence, <,
                            shapes[i][1] < 8 ? CONFIDENCE_CLEAR : CONFIDENCE_WEAK);
            g_assert_cmpint(sweep->suggested_k == 0, ==, sweep->confidence == CONFIDENCE_NONE);
            g_assert_cmpuint(sweep->best_k, >, 1);
        }
    }
}

// Their silhouette is 0.3 to 0.6, and yet they thin out nowhere.
static void test_noise_in_a_few_features_suggests_no_k(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (size_t features = 1; features <= 3; features++) {
        g_auto(Matrix) points = random_points(random, SHAPE_UNIFORM, 500, features);
        g_autoptr(Sweep) sweep = swept(points, 8);
        g_assert_cmpuint(sweep->suggested_k, ==, 0);
        g_assert_nonnull(strstr(sweep->reason, "one cloud"));
    }
}

// Many clusters cut from one cloud each touch the others only narrowly.
static void test_many_rows_find_no_gaps_within_a_cloud(void)
{
    const Blob blobs[] = {{6000, 0, 0, 1}, {6000, 8, 0, 1}};
    for (size_t count = 1; count <= 2; count++) {
        g_auto(Matrix) points = blobs_new(blobs, count, 10);
        g_autoptr(Sweep) sweep = swept_by(&kmeans_method, points, 10, 10, NULL, NULL);
        g_assert_null(strstr(sweep->reason, "between all"));
    }
}

static void test_a_tree_is_cut_at_each_k(void)
{
    Matrix points = COLUMN(1, 2, 4, 21, 22, 24, 51, 52, 54);
    g_autoptr(Sweep) sweep = swept_by(&tree_method, points, 1, 5, NULL, NULL);
    g_assert_cmpuint(sweep->suggested_k, ==, 3);
    g_assert_cmpfloat_with_epsilon(sweep->entries[2].clustering->sse, 14, 1e-12);
    g_assert_cmpfloat_with_epsilon(sweep->entries[1].clustering->sse, 614, 1e-12);
}

// No dip parts a narrow bell from a wide one around it.
static void test_a_mixture_is_judged_by_its_bic(void)
{
    const Blob blobs[] = {{300, 0, 0, 1}, {300, 0.5, 0, 0.1}};
    for (size_t count = 1; count <= 2; count++) {
        g_auto(Matrix) points = blobs_new(blobs, count, 2);
        g_autoptr(Sweep) sweep = swept_by(&gmm_method, points, 1, 4, NULL, NULL);
        g_assert_cmpuint(sweep->best_k, ==, count);
        g_assert_cmpuint(sweep->suggested_k, ==, count == 1 ? 0 : count);
        g_assert_nonnull(strstr(sweep->reason, "BIC"));
    }
}

static void test_a_bell_for_each_row_is_not_suggested(void)
{
    Matrix points = {.values = (double[]){1, 2, 4}, .rows = 3, .columns = 1};
    g_autoptr(Sweep) sweep = swept_by(&gmm_method, points, 2, 3, NULL, NULL);
    g_assert_cmpuint(sweep->best_k, ==, 2);
    g_assert_null(strstr(sweep->reason, "nan"));
}

static void assert_shortcut(size_t rows, size_t dimensions, size_t sample_rows, size_t components)
{
    const Blob blobs[] = {{rows, 0, 0, 1}, {rows, 20, 0, 1}, {rows, 0, 20, 1}};
    g_auto(Matrix) points = blobs_new(blobs, G_N_ELEMENTS(blobs), dimensions);
    g_autoptr(Sweep) sweep = swept_by(&kmeans_method, points, 2, 4, NULL, NULL);
    g_assert_cmpuint(sweep->suggested_k, ==, 3);
    g_assert_cmpuint(sweep->sample_rows, ==, sample_rows);
    g_assert_cmpuint(sweep->components, ==, components);
    const uint32_t *labels = sweep->entries[1].clustering->labels;
    for (size_t row = 0; row < points.rows; row++)
        g_assert_cmpint(labels[row] == labels[0], ==, row < rows);
    g_autofree char *words = sweep_shortcuts(sweep);
    g_assert_nonnull(strstr(words, sample_rows ? "20,000 rows" : "48 leading"));
}

static void test_large_tables_take_shortcuts_and_say_so(void)
{
    assert_shortcut(8000, 2, 20000, 0);
    assert_shortcut(300, 2400, 0, 48);
}

static void test_a_range_that_ends_too_soon_is_noticed(void)
{
    const Blob blobs[] = {{30, 0, 0, 1}, {30, 20, 0, 1}, {30, 0, 20, 1}, {30, 20, 20, 1}};
    g_auto(Matrix) points = blobs_new(blobs, G_N_ELEMENTS(blobs), 2);
    g_autoptr(Sweep) sweep = swept(points, 3);
    g_assert_true(sweep->cut_short);
    g_assert_nonnull(strstr(sweep->reason, "a larger k"));
}

static void test_k_stops_at_the_distinct_rows(void)
{
    Matrix points = COLUMN(1, 1, 1, 2, 2, 9, 9);
    g_autoptr(Sweep) sweep = swept(points, 10);
    g_assert_cmpuint(sweep->count, ==, 3);
    g_assert_true(isnan(sweep->entries[0].scores.silhouette));
    g_assert_cmpfloat_with_epsilon(sweep->entries[1].clustering->sse, 1.2, 1e-12);
    g_assert_cmpfloat(sweep->entries[2].scores.silhouette, ==, 1);
    g_assert_null(strstr(sweep->reason, "a larger k"));

    g_autoptr(GError) error = NULL;
    g_assert_null(swept_by(&kmeans_method, points, 4, 10, NULL, &error));
    g_assert_nonnull(strstr(error->message, "3"));
}

static void test_cancelling_stops_it(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(
        swept_by(&kmeans_method, COLUMN(1, 2, 3, 4), 1, 3, &(Job){.cancelled = true}, &error));
    g_assert_error(error, KREEL_ERROR, ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sweep/clear-blobs-are-counted", test_clear_blobs_are_counted);
    g_test_add_func("/sweep/clusters-win-over-groups-of-them",
                    test_clusters_win_over_groups_of_them);
    g_test_add_func("/sweep/long-clusters-stay-whole", test_long_clusters_stay_whole);
    g_test_add_func("/sweep/overlapping-clusters-are-a-weak-guess",
                    test_overlapping_clusters_are_a_weak_guess);
    g_test_add_func("/sweep/a-stray-row-hides-no-clusters", test_a_stray_row_hides_no_clusters);
    g_test_add_func("/sweep/a-few-rows-are-never-clear", test_a_few_rows_are_never_clear);
    g_test_add_func("/sweep/the-steps-of-a-die-are-no-gaps", test_the_steps_of_a_die_are_no_gaps);
    g_test_add_func("/sweep/noise-is-never-clear", test_noise_is_never_clear);
    g_test_add_func("/sweep/many-rows-find-no-gaps-within-a-cloud",
                    test_many_rows_find_no_gaps_within_a_cloud);
    g_test_add_func("/sweep/a-tree-is-cut-at-each-k", test_a_tree_is_cut_at_each_k);
    g_test_add_func("/sweep/a-mixture-is-judged-by-its-bic", test_a_mixture_is_judged_by_its_bic);
    g_test_add_func("/sweep/large-tables-take-shortcuts-and-say-so",
                    test_large_tables_take_shortcuts_and_say_so);
    g_test_add_func("/sweep/a-range-that-ends-too-soon-is-noticed",
                    test_a_range_that_ends_too_soon_is_noticed);
    g_test_add_func("/sweep/k-stops-at-the-distinct-rows", test_k_stops_at_the_distinct_rows);
    g_test_add_func("/sweep/cancelling-stops-it", test_cancelling_stops_it);
    g_test_add_func("/sweep/few-wide-rows",
                    test_a_few_wide_rows_show_their_clusters_and_their_noise_none);
    g_test_add_func("/sweep/no-bell-for-each-row", test_a_bell_for_each_row_is_not_suggested);
    g_test_add_func("/sweep/noise-in-a-few-features", test_noise_in_a_few_features_suggests_no_k);
    return g_test_run();
}
