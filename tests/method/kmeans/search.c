#include "method/kmeans/search/search.h"
#include "../../util/baseline.h"
#include "method/scores/scores.h"
#include "support.h"

#include <math.h>
#include <stdio.h>

// In one dimension the best clusters are runs of the sorted values, which a recurrence finds.
static double least_sse(Matrix sorted, size_t k)
{
    g_autofree double *least = g_new0(double, sorted.rows + 1);
    for (size_t end = 1; end <= sorted.rows; end++)
        least[end] = INFINITY;
    for (size_t clusters = 1; clusters <= k; clusters++)
        for (size_t end = sorted.rows; end > 0; end--) {
            double sum = 0;
            double squares = 0;
            for (size_t start = end; start-- > 0;) {
                double offset = sorted.values[start] - sorted.values[end - 1];
                sum += offset;
                squares += offset * offset;
                double last = squares - sum * sum / (double)(end - start);
                least[end] = MIN(least[end], least[start] + last);
            }
        }
    return least[sorted.rows];
}

static void test_reaches_the_optimum_in_one_dimension(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t k = 1; k <= 12; k++) {
        g_auto(Matrix) points = random_points(random, SHAPE_UNIFORM, 120, 1);
        for (size_t row = 1; row < points.rows; row++)
            points.values[row] = points.values[row - 1] + pow(points.values[row], 4);
        MethodOptions options = {.k = k, .seed = k, .best = true};
        g_autoptr(Run) run = computed_run((Observations){.points = points}, &options);
        g_assert_cmpfloat_with_epsilon(run->result->sse / least_sse(points, k), 1, 1e-9);
    }
}

// Round groups on a grid, each a tenth smaller than the last. Their first rows come first.
static Matrix uneven_groups(GRand *random, size_t groups, size_t rows)
{
    Matrix points = matrix_new(rows, 2);
    for (size_t row = 0; row < rows; row++) {
        size_t group = row < groups ? row : (size_t)(-10 * log(1 - g_rand_double(random))) % groups;
        div_t place = div((int)group, 6);
        matrix_row(points, row)[0] = 20 * place.quot + random_normal(random);
        matrix_row(points, row)[1] = 20 * place.rem + random_normal(random);
    }
    return points;
}

static void test_finds_many_groups_of_uneven_size(void)
{
    enum { GROUPS = 36 };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_auto(Matrix) points = uneven_groups(random, GROUPS, 3000);
    Observations observations = {.points = points};
    g_autoptr(GArray) truth = array_of(points.values, GROUPS * points.columns, sizeof(double));
    g_autoptr(Run) ideal = computed_run(
        observations,
        &(MethodOptions){.k = GROUPS, .start = {.kind = START_CENTRES, .values = truth}});
    for (uint32_t seed = 0; seed < 3; seed++) {
        MethodOptions options = {.k = GROUPS, .seed = seed, .best = true};
        g_autoptr(Run) run = computed_run(observations, &options);
        g_assert_cmpfloat(run->sse_before_search, >, 2 * ideal->result->sse);
        g_assert_false(sse_is_lower(ideal->result->sse, run->result->sse));
    }
}

static void test_only_the_misplaced_centre_jumps(void)
{
    Observations observations = {.points = COLUMN(-1, 1, 99, 101, 199, 201, 299, 301, 399, 401)};
    g_autoptr(GArray) start = array_of((double[]){400, 99, 0, 250, 101}, 5, sizeof(double));
    g_autoptr(Run) run = computed_run(
        observations,
        &(MethodOptions){.k = 5, .start = {.kind = START_CENTRES, .values = start}, .best = true});
    const Clustering *result = run->result;
    g_assert_cmpint(run_latest(run)->arrival, ==, ARRIVAL_SEARCH);
    g_assert_cmpfloat(run->sse_before_search, ==, 10008);
    g_assert_cmpfloat(result->sse, ==, 10);
    g_assert_cmpfloat(result->centres.values[0], ==, 400);
    g_assert_cmpfloat(result->centres.values[2], ==, 0);
    g_assert_true(result->centres.values[1] == 100 || result->centres.values[4] == 100);
}

// Among few rows in many dimensions each row holds its own mean close, so that Lloyd's algorithm
// stops almost wherever it starts.
static void test_no_single_row_can_move_to_lower_the_sse(void)
{
    enum { ROWS = 120, K = 4 };
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_auto(Matrix) points = random_points(random, SHAPE_UNIFORM, ROWS, 300);
    Observations observations = {.points = points};
    g_autoptr(Run) run = computed_run(observations, &(MethodOptions){.k = K, .best = true});
    for (size_t move = 0; move < (size_t)ROWS * K; move++) {
        uint32_t *labels = memcpy(labels_new(ROWS), run->result->labels, ROWS * sizeof *labels);
        labels[move / K] = move % K;
        g_autoptr(Clustering) moved = clustering_of_labels(observations, labels, K, NULL);
        g_assert_false(sse_is_lower(moved->sse, run->result->sse));
    }
}

// The plain run, with any jump of the search made by hand.
static Run *replay(const Run *run, Observations observations)
{
    g_auto(MethodOptions) options = method_options_copy(&run->options);
    options.best = false;
    for (size_t i = 0; i < run_length(run); i++) {
        Matrix from = run_iteration(run, i)->from;
        if (run_iteration(run, i)->arrival == ARRIVAL_SEARCH)
            for (size_t cluster = 0; cluster < from.rows; cluster++)
                add_move(&options, i, cluster, matrix_row(from, cluster), from.columns);
    }
    return computed_run(observations, &options);
}

static void test_every_shape_stays_lloyd_and_replays_by_hand(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (size_t i = 0; i < 2 * (size_t)SHAPE_COUNT; i++) {
        size_t rows = i < SHAPE_COUNT ? 8 : 400;
        g_auto(Matrix) points = random_points(random, i % SHAPE_COUNT, rows, 1 + i % 4);
        Observations observations = {.points = points};
        size_t most = MIN(brute_force_distinct(points), 9);
        MethodOptions options = {.k = most - i % 2, .best = true};
        g_autoptr(Run) run = computed_run(observations, &options);
        g_autoptr(Run) by_hand = replay(run, observations);
        assert_is_lloyd(run, observations);
        assert_same_run(run, by_hand);
        g_assert_true(run->result->converged);
        g_assert_cmpfloat(run->result->sse, <=, run->sse_before_search);
    }
}

static char *result_digest(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_auto(Matrix) points = random_points(random, SHAPE_UNIFORM, 11000, 17);
    g_autoptr(Run) run =
        computed_run((Observations){.points = points}, &(MethodOptions){.k = 8, .best = true});
    const Clustering *result = run->result;
    g_assert_cmpfloat(result->sse, <, run->sse_before_search);
    g_autofree char *centres =
        g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)result->centres.values,
                                    result->centres.rows * points.columns * sizeof(double));
    return g_strdup_printf("%zu %a %a %s", run_length(run), result->sse, result->distance_sum,
                           centres);
}

static void *cancel_once_searching(void *data)
{
    Job *job = data;
    while (job->progress == 0)
        g_thread_yield();
    job->cancelled = true;
    return NULL;
}

// Wherever in a trial the cancellation lands, no half-made labels may be followed. On a busy
// machine it may come too late.
static void test_cancelled_search_stops_cleanly(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_auto(Matrix) points = random_points(random, SHAPE_UNIFORM, 20000, 2);
    for (uint32_t seed = 0; seed < 10; seed++) {
        g_auto(Matrix) centres = random_points(random, SHAPE_UNIFORM, 150, 2);
        g_auto(Partition) partition = {0};
        g_assert_true(
            partition_init(&partition, (Observations){.points = points}, false, centres, NULL));
        g_assert_true(partition_assign(&partition, centres, NULL, NULL, NULL));

        Job job = {0};
        bool improved = false;
        g_autoptr(GError) error = NULL;
        GThread *thread = g_thread_new("cancel", cancel_once_searching, &job);
        bool finished = search_centres(&partition, centres, seed, false, &improved, &job, &error);
        g_thread_join(thread);
        g_assert_true(finished != g_error_matches(error, KREEL_ERROR, ERROR_CANCELLED));
    }
}

static void test_same_bytes_as_one_thread_of_the_baseline(void)
{
    assert_same_on_the_baseline(result_digest);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/search/optimum-in-one-dimension", test_reaches_the_optimum_in_one_dimension);
    g_test_add_func("/search/uneven-groups", test_finds_many_groups_of_uneven_size);
    g_test_add_func("/search/only-one-jumps", test_only_the_misplaced_centre_jumps);
    g_test_add_func("/search/single-rows", test_no_single_row_can_move_to_lower_the_sse);
    g_test_add_func("/search/replays-by-hand", test_every_shape_stays_lloyd_and_replays_by_hand);
    g_test_add_func("/search/same-bytes", test_same_bytes_as_one_thread_of_the_baseline);
    g_test_add_func("/search/cancelled", test_cancelled_search_stops_cleanly);
    return g_test_run();
}
