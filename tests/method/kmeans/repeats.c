// Taking equal rows together changes no answer.
#include "method/kmeans/fast/partition.h"
#include "support.h"

enum { ROWS = 210000, K = 5 };

// Patches of similar colours, of very different sizes.
static Matrix colours_new(size_t columns)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(columns);
    Matrix points = matrix_new(ROWS, columns);
    for (size_t row = 0; row < ROWS; row++) {
        size_t patch = g_bit_storage(row) % 6;
        for (size_t i = 0; i < columns; i++) {
            double level = (double)(patch * (40 + 70 * i) % 256) + 3 * random_normal(random);
            matrix_row(points, row)[i] = round(CLAMP(level, 0, 255));
        }
    }
    return points;
}

static bool are_merged(Matrix points)
{
    Repeats repeats;
    repeats_find(&repeats, points);
    bool merged = repeats.counts != NULL;
    repeats_clear(&repeats);
    return merged;
}

static void test_run_is_lloyd(void)
{
    for (size_t columns = 1; columns <= 3; columns += 2) {
        g_auto(Matrix) points = colours_new(columns);
        g_assert_true(are_merged(points));
        MethodOptions options = {.k = K, .max_iterations = 8, .with_distance_sums = true};
        g_autoptr(Run) run = computed_run((Observations){.points = points}, &options);
        assert_is_lloyd(run, (Observations){.points = points});
    }
}

// Rows with classes are never taken together. The start has equal rows, so a cluster empties.
static void test_run_is_that_of_the_rows_apart(void)
{
    g_auto(Matrix) points = colours_new(3);
    g_autofree int32_t *classes = g_new0(int32_t, ROWS);
    matrix_set_row(points, 1, matrix_row(points, 0));
    g_autoptr(GArray) rows = array_of((size_t[]){0, 1, 70000, 90000, 200000}, K, sizeof(size_t));
    MethodOptions options = {.k = K, .start = {.kind = START_ROWS, .values = rows}};
    g_autoptr(Run) merged = computed_run((Observations){.points = points}, &options);
    g_autoptr(Run) apart = computed_run((Observations){points, classes, 1}, &options);
    g_assert_cmpuint(run_iteration(merged, 0)->reseeded, ==, 1);
    g_assert_cmpuint(run_length(merged), ==, run_length(apart));
    for (size_t i = 0; i < run_length(apart); i++) {
        const Iteration *own = run_iteration(merged, i);
        const Iteration *other = run_iteration(apart, i);
        g_assert_cmpuint(own->moved, ==, other->moved);
        g_assert_cmpmem(own->centres.values, sizeof(double[K][3]), other->centres.values,
                        sizeof(double[K][3]));
    }
    g_assert_cmpmem(merged->result->labels, ROWS * sizeof(uint32_t), apart->result->labels,
                    ROWS * sizeof(uint32_t));
}

static void test_only_bytes_are_merged(void)
{
    g_auto(Matrix) points = colours_new(3);
    static const double others[] = {0.5, -1, 256};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        points.values[matrix_size(points) - 1] = others[i];
        g_assert_false(are_merged(points));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/repeats/run-is-lloyd", test_run_is_lloyd);
    g_test_add_func("/repeats/run-is-that-of-the-rows-apart", test_run_is_that_of_the_rows_apart);
    g_test_add_func("/repeats/only-bytes-are-merged", test_only_bytes_are_merged);
    return g_test_run();
}
