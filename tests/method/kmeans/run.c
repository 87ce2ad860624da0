// How a run starts, stops, is steered and refuses.
#include "support.h"

#include <math.h>

static Run *run_from(Matrix points, Matrix centres, MethodOptions options)
{
    g_autoptr(GArray) start =
        array_of(centres.values, centres.rows * centres.columns, sizeof(double));
    options.k = centres.rows;
    options.start = (Start){.kind = START_CENTRES, .values = start};
    Run *run = computed_run((Observations){.points = points}, &options);
    assert_is_lloyd(run, (Observations){.points = points});
    return run;
}

static void assert_refused(Matrix points, const MethodOptions *options, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Run) run = run_new((Observations){.points = points}, options);
    g_assert_false(kmeans_compute(run, NULL, &error));
    g_assert_nonnull(strstr(error->message, words));
    g_assert_null(run->result);
    g_assert_null(run->initial_rows);
}

static void test_worked_example(void)
{
    g_autoptr(Run) run =
        run_from(COLUMN(1, 2, 6, 7, 9), COLUMN(1, 2), (MethodOptions){.with_distance_sums = true});
    g_assert_null(run->initial_rows);
    g_assert_cmpuint(run_length(run), ==, 3);
    g_assert_cmpfloat(run_iteration(run, 0)->sse, ==, 16 + 25 + 49);
    g_assert_cmpfloat(run_iteration(run, 0)->distance_sum, ==, 4 + 5 + 7);
    g_assert_cmpfloat(run_iteration(run, 0)->shift, ==, 4);
    g_assert_cmpuint(run_iteration(run, 1)->moved, ==, 1);
    g_assert_cmpfloat(run->result->centres.values[0], ==, 1.5);
    g_assert_cmpfloat(run->result->centres.values[1], ==, 22.0 / 3);
    g_assert_true(run->result->converged);
    g_assert_true(isnan(run->sse_before_search));
}

static void test_means_of_whole_numbers_are_the_textbook_ones(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        g_auto(Matrix) points = random_points(random, SHAPE_GRID, random_size(random, 1, 50), 1);
        double sum = 0;
        for (size_t row = 0; row < points.rows; row++)
            sum += points.values[row];
        g_autoptr(Run) run =
            run_from(points, matrix_slice_at_most(points, 0, 1), (MethodOptions){0});
        g_assert_cmpfloat(run->result->centres.values[0], ==, sum / (double)points.rows);
    }
}

static void test_k_is_limited_to_the_distinct_rows(void)
{
    Matrix points = COLUMN(0.1, 0.1, 0.1, 0.2, 0.3, 0.3, 0, -0.0, 0.7, 0.7, 0.7, 5, 6, 6, 7, 8, 8);
    assert_refused(points, &(MethodOptions){.k = 10}, "only 9 distinct rows");
    assert_refused(points, &(MethodOptions){.k = SIZE_MAX}, "only 9 distinct rows");
    assert_refused(points, &(MethodOptions){.k = 0}, "at least 1");
    assert_refused(COLUMN(0, 1e-200, 1), &(MethodOptions){.k = 3}, "only 2 distinct rows");
    for (uint32_t seed = 0; seed < 50; seed++) {
        MethodOptions options = {.k = 9, .seed = seed};
        g_autoptr(Run) run = computed_run((Observations){.points = points}, &options);
        assert_is_lloyd(run, (Observations){.points = points});
        g_assert_true(run->result->converged);
        g_assert_cmpfloat(run->result->sse, ==, 0);
    }
}

static void test_emptied_cluster_is_reseeded_and_the_run_goes_on(void)
{
    Matrix points = COLUMN(0, 8, 8, 9, 17, 18);
    g_autoptr(Run) run = run_from(points, COLUMN(0, 17, 18), (MethodOptions){0});
    g_assert_cmpuint(run_iteration(run, 0)->reseeded, ==, 0);
    g_assert_cmpuint(run_iteration(run, 1)->reseeded, ==, 1);

    g_autoptr(Run) lax = run_from(points, COLUMN(8, 8), (MethodOptions){.tolerance = 1e9});
    g_assert_cmpuint(run_iteration(lax, 0)->reseeded, ==, 1);
    g_assert_cmpuint(run_length(lax), ==, 2);
}

static void test_small_sse_keeps_its_digits(void)
{
    g_autoptr(Run) run = run_from(COLUMN(-1.0001, -0.9999, 0.9999, 1.0001), COLUMN(0.9999, 1.0001),
                                  (MethodOptions){0});
    g_assert_cmpfloat_with_epsilon(run->result->sse, 4e-8, 1e-18);

    g_autoptr(Run) equal =
        run_from(COLUMN(0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1), COLUMN(1e30), (MethodOptions){0});
    g_assert_cmpuint(run_length(equal), ==, 2);
    g_assert_cmpfloat(equal->result->centres.values[0], ==, 0.1);
    g_assert_cmpfloat(equal->result->sse, ==, 0);
}

static void test_stopping_rules(void)
{
    Matrix points = COLUMN(1, 2, 6, 7, 9);
    g_autoptr(Run) cut =
        run_from(points, COLUMN(1, 2), (MethodOptions){.max_iterations = 1, .best = true});
    g_assert_cmpuint(run_length(cut), ==, 1);
    g_assert_false(cut->result->converged);
    g_assert_true(isnan(cut->sse_before_search));

    // The first shift is 4, and only one below the tolerance stops the run.
    g_autoptr(Run) lax = run_from(points, COLUMN(1, 2), (MethodOptions){.tolerance = 4});
    g_assert_cmpuint(run_length(lax), ==, 2);
    g_assert_true(lax->result->converged);
}

static void test_run_waits_for_a_pending_move(void)
{
    g_auto(MethodOptions) options = {.max_iterations = 4};
    add_move(&options, 6, 0, (double[]){10}, 1);
    g_autoptr(Run) run = run_from(COLUMN(1, 2, 6, 7, 9), COLUMN(1, 2), options);
    g_assert_cmpint(run_iteration(run, 5)->arrival, ==, ARRIVAL_MEANS);
    g_assert_cmpint(run_iteration(run, 6)->arrival, ==, ARRIVAL_BY_HAND);
    g_assert_cmpfloat(run_iteration(run, 5)->centres.values[0], ==, 1.5);
    g_assert_cmpfloat(run_iteration(run, 6)->from.values[0], ==, 10);
    g_assert_cmpfloat(run_iteration(run, 6)->from.values[1], ==, 22.0 / 3);
    g_assert_true(run->result->converged);
}

static void test_a_jump_may_move_every_row(void)
{
    Matrix points = COLUMN(1, 2, 8, 9);
    g_autoptr(GArray) rows = array_of((size_t[]){0, 3}, 2, sizeof(size_t));
    g_auto(MethodOptions) options = {.k = 2, .max_iterations = 9};
    options.start = (Start){.kind = START_ROWS, .values = g_array_ref(rows)};
    add_move(&options, 1, 0, (double[]){9}, 1);
    add_move(&options, 1, 1, (double[]){1}, 1);
    g_autoptr(Run) run = computed_run((Observations){.points = points}, &options);
    g_assert_cmpuint(run_iteration(run, 1)->moved, ==, points.rows);
    g_assert_cmpfloat(run->result->centres.values[0], ==, 8.5);
    assert_is_lloyd(run, (Observations){.points = points});
}

static void test_an_empty_table_is_refused(void)
{
    assert_refused((Matrix){.columns = 2}, &(MethodOptions){.k = 2}, "nothing to cluster");
}

static void test_starts_and_moves_that_do_not_fit_are_refused(void)
{
    Matrix points = COLUMN(1, 2, 3);
    g_autoptr(GArray) rows = array_of((size_t[]){0, 3}, 2, sizeof(size_t));
    assert_refused(points, &(MethodOptions){.k = 2, .start = {.kind = START_ROWS, .values = rows}},
                   "no row 4");
    assert_refused(points, &(MethodOptions){.k = 3, .start = {.kind = START_ROWS, .values = rows}},
                   "3 initial rows");

    g_autoptr(GArray) centres = array_of((double[]){0, 1e200}, 2, sizeof(double));
    assert_refused(points,
                   &(MethodOptions){.k = 2, .start = {.kind = START_CENTRES, .values = centres}},
                   "too far");
    assert_refused(points,
                   &(MethodOptions){.k = 3, .start = {.kind = START_CENTRES, .values = centres}},
                   "3 initial");

    g_auto(MethodOptions) options = {.k = 2};
    add_move(&options, 1, 2, (double[]){0}, 1);
    assert_refused(points, &options, "clusters 1 to 2");
}

typedef struct {
    Run *run;
    Job job;
    GError *error;
} Worker;

static void *compute(void *data)
{
    Worker *worker = data;
    kmeans_compute(worker->run, &worker->job, &worker->error);
    return NULL;
}

// A move that is never due keeps the run going until it is cancelled.
static void test_is_read_and_cancelled_from_another_thread(void)
{
    Matrix points = COLUMN(1, 2, 6, 7, 9);
    g_auto(MethodOptions) options = {.k = 2};
    add_move(&options, SIZE_MAX, 0, (double[]){0}, 1);
    g_autoptr(Run) run = run_new((Observations){.points = points}, &options);
    Worker worker = {.run = run};
    GThread *thread = g_thread_new("run", compute, &worker);
    for (size_t read = 0; read < 1000; g_thread_yield())
        for (size_t length = run_length(run); read < MIN(length, 1000); read++)
            g_assert_cmpuint(run_iteration(run, read)->sizes[0] +
                                 run_iteration(run, read)->sizes[1],
                             ==, points.rows);
    worker.job.cancelled = true;
    g_thread_join(thread);
    g_assert_error(worker.error, KREEL_ERROR, ERROR_CANCELLED);
    g_assert_null(run->result);
    g_error_free(worker.error);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/run/worked-example", test_worked_example);
    g_test_add_func("/run/textbook-means", test_means_of_whole_numbers_are_the_textbook_ones);
    g_test_add_func("/run/k-is-limited", test_k_is_limited_to_the_distinct_rows);
    g_test_add_func("/run/reseeds", test_emptied_cluster_is_reseeded_and_the_run_goes_on);
    g_test_add_func("/run/small-sse-keeps-its-digits", test_small_sse_keeps_its_digits);
    g_test_add_func("/run/stopping-rules", test_stopping_rules);
    g_test_add_func("/run/waits-for-a-pending-move", test_run_waits_for_a_pending_move);
    g_test_add_func("/run/a-jump-may-move-every-row", test_a_jump_may_move_every_row);
    g_test_add_func("/run/refuses-an-empty-table", test_an_empty_table_is_refused);
    g_test_add_func("/run/refuses-starts", test_starts_and_moves_that_do_not_fit_are_refused);
    g_test_add_func("/run/another-thread", test_is_read_and_cancelled_from_another_thread);
    return g_test_run();
}
