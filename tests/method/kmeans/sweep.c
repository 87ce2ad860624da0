#include "method/sweep/sweep.h"
#include "support.h"

#include <math.h>

static Sweep *swept(Matrix points, size_t first, size_t last, Job *job, GError **error)
{
    size_t count = last - first + 1;
    g_autofree size_t *ks = g_new(size_t, count);
    for (size_t i = 0; i < count; i++)
        ks[i] = first + i;
    return sweep_new((Observations){.points = points}, ks, count,
                     &(MethodOptions){.max_iterations = 1000}, job, error);
}

static size_t suggestion(Matrix points, size_t last)
{
    g_autoptr(Sweep) sweep = swept(points, 1, last, NULL, NULL);
    g_test_message("%zu x %zu: %s", points.rows, points.columns, sweep->reason);
    return sweep->suggested_k;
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
            g_assert_cmpuint(suggestion(points, 6), ==, count);
        }
}

static void test_clusters_win_over_groups_of_them(void)
{
    const Blob blobs[] = {{400, 0, 0, 0.5}, {400, 6, 1, 0.5}, {40, 60, 0, 1.5}, {40, 62, 16, 1.5}};
    g_auto(Matrix) points = blobs_new(blobs, G_N_ELEMENTS(blobs), 2);
    g_assert_cmpuint(suggestion(points, 6), ==, 4);
}

static void test_few_rows_need_obvious_clusters(void)
{
    g_assert_cmpuint(suggestion(COLUMN(1, 2, 3, 21, 22, 23, 41, 42, 43), 6), ==, 3);
    g_assert_cmpuint(suggestion(COLUMN(1, 2, 3, 6, 7, 8, 11, 12, 13), 6), ==, 0);
}

static void test_noise_has_no_clear_k(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    const size_t shapes[][2] = {{50, 1}, {400, 1}, {60, 2}, {400, 2}, {200, 3}, {100, 8}, {40, 90}};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_auto(Matrix) uniform = random_points(random, SHAPE_UNIFORM, shapes[i][0], shapes[i][1]);
        g_auto(Matrix) normal = blobs_new(&(Blob){shapes[i][0], 0, 0, 1}, 1, shapes[i][1]);
        g_assert_cmpuint(suggestion(uniform, 5), ==, 0);
        g_assert_cmpuint(suggestion(normal, 5), ==, 0);
    }
}

static void test_a_range_that_ends_too_soon_is_noticed(void)
{
    const Blob blobs[] = {{30, 0, 0, 1}, {30, 20, 0, 1}, {30, 0, 20, 1}, {30, 20, 20, 1}};
    g_auto(Matrix) points = blobs_new(blobs, G_N_ELEMENTS(blobs), 2);
    g_autoptr(Sweep) sweep = swept(points, 2, 3, NULL, NULL);
    g_assert_nonnull(strstr(sweep->reason, "a larger k"));
}

static void test_k_stops_at_the_distinct_rows(void)
{
    Matrix points = COLUMN(1, 1, 1, 2, 2, 9, 9);
    g_autoptr(Sweep) sweep = swept(points, 1, 10, NULL, NULL);
    g_assert_cmpuint(sweep->count, ==, 3);
    g_assert_true(isnan(sweep->entries[0].scores.silhouette));
    g_assert_cmpfloat_with_epsilon(run_result(sweep->entries[1].run)->sse, 1.2, 1e-12);
    g_assert_cmpfloat(sweep->entries[2].scores.silhouette, ==, 1);
    g_assert_null(strstr(sweep->reason, "a larger k"));

    g_autoptr(GError) error = NULL;
    g_assert_null(swept(points, 4, 10, NULL, &error));
    g_assert_nonnull(strstr(error->message, "3"));
}

static void test_cancelling_stops_it(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(swept(COLUMN(1, 2, 3, 4), 1, 3, &(Job){.cancelled = true}, &error));
    g_assert_error(error, KREEL_ERROR, ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sweep/clear-blobs-are-counted", test_clear_blobs_are_counted);
    g_test_add_func("/sweep/clusters-win-over-groups-of-them",
                    test_clusters_win_over_groups_of_them);
    g_test_add_func("/sweep/few-rows-need-obvious-clusters", test_few_rows_need_obvious_clusters);
    g_test_add_func("/sweep/noise-has-no-clear-k", test_noise_has_no_clear_k);
    g_test_add_func("/sweep/a-range-that-ends-too-soon-is-noticed",
                    test_a_range_that_ends_too_soon_is_noticed);
    g_test_add_func("/sweep/k-stops-at-the-distinct-rows", test_k_stops_at_the_distinct_rows);
    g_test_add_func("/sweep/cancelling-stops-it", test_cancelling_stops_it);
    return g_test_run();
}
