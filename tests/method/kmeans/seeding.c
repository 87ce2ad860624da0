#include "method/iterative/run.h"
#include "support.h"

static void assert_start(RngKind kind, uint32_t seed, size_t n, const size_t *wanted, size_t most)
{
    g_autofree size_t *entries = g_new(size_t, most);
    for (size_t count = 1; count <= most; count++) {
        permutation_start(kind, seed, n, count, entries);
        g_assert_cmpmem(entries, count * sizeof *entries, wanted, count * sizeof *entries);
    }
}

// The assignment's own figures start from rows 609, 452 and 123 of 768.
static void test_matches_matlab(void)
{
    assert_start(RNG_MATLAB, 0, 10, (size_t[]){5, 2, 6, 7, 4, 0, 1, 3, 8, 9}, 10);
    assert_start(RNG_MATLAB, 0, 768, (size_t[]){608, 451, 122}, 3);
    assert_start(RNG_MATLAB, 42, 65536, (size_t[]){33726, 56343, 2902, 42631}, 4);
    assert_start(RNG_MATLAB, 7, 1, (size_t[]){0}, 1);
}

static void test_matches_numpy(void)
{
    assert_start(RNG_NUMPY, 0, 10, (size_t[]){2, 8, 4, 9, 1, 6, 7, 3, 0, 5}, 10);
    assert_start(RNG_NUMPY, UINT32_MAX, 65536, (size_t[]){11690, 64025, 45242, 9385}, 4);
    assert_start(RNG_NUMPY, 7, 1, (size_t[]){0}, 1);
}

static void test_matches_python(void)
{
    assert_start(RNG_PYTHON, 0, 10, (size_t[]){7, 8, 1, 5, 3, 4, 2, 0, 9, 6}, 10);
    assert_start(RNG_PYTHON, UINT32_MAX, 65536, (size_t[]){52456, 43491, 58092, 52945}, 4);
    assert_start(RNG_PYTHON, 7, 1, (size_t[]){0}, 1);
}

static void test_run_starts_from_the_permutation(void)
{
    Matrix points = COLUMN(0, 10, 20, 30, 40, 50, 60, 70, 80, 90);
    g_autoptr(Run) run =
        computed_run((Observations){.points = points}, &(MethodOptions){.k = 2, .rng = RNG_NUMPY});
    g_assert_cmpuint(run->initial_rows[0], ==, 2);
    g_assert_cmpuint(run->initial_rows[1], ==, 8);
    g_assert_cmpint(run_iteration(run, 0)->arrival, ==, ARRIVAL_SEEDS);
    g_assert_cmpfloat(run_iteration(run, 0)->from.values[1], ==, 80);
}

// From 0, the rows 1 and 3 weigh 1 and 9; from 1, the others 1 and 4; from 3, 9 and 4.
static void test_plus_plus_draws_by_squared_distance(void)
{
    enum { RUNS = 3000 };
    static const double chances[3][3] = {{0, 0.1, 0.9}, {0.2, 0, 0.8}, {9.0 / 13, 4.0 / 13, 0}};
    double shares[3][3] = {0};
    Observations observations = {.points = COLUMN(0, 1, 3)};
    for (uint32_t seed = 0; seed < RUNS; seed++) {
        MethodOptions options = {.k = 2, .seed = seed, .start.kind = START_PLUS_PLUS};
        g_autoptr(Run) run = computed_run(observations, &options);
        shares[run->initial_rows[0]][run->initial_rows[1]] += 1.0 / RUNS;
    }
    for (size_t first = 0; first < 3; first++)
        for (size_t second = 0; second < 3; second++)
            g_assert_cmpfloat_with_epsilon(shares[first][second], chances[first][second] / 3, 0.02);
}

static void test_plus_plus_finds_the_rare_distinct_rows(void)
{
    Matrix points = {(double[5000]){[1023] = 1, [1024] = 2, [4999] = 3}, 5000, 1};
    for (uint32_t seed = 0; seed < 10; seed++) {
        MethodOptions options = {.k = 4, .seed = seed, .start.kind = START_PLUS_PLUS};
        g_autoptr(Run) run = computed_run((Observations){.points = points}, &options);
        g_assert_cmpfloat(run_iteration(run, 0)->sse, ==, 0);
    }
}

static void test_restarts_keep_the_run_of_the_best_seed(void)
{
    enum { FIRST_SEED = 5, RESTARTS = 8 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(Matrix) points = random_points(random, SHAPE_UNIFORM, 500, 2);
    Observations observations = {.points = points};
    g_autoptr(Run) best = NULL;
    for (uint32_t seed = FIRST_SEED; seed < FIRST_SEED + RESTARTS; seed++) {
        g_autoptr(Run) run = computed_run(observations, &(MethodOptions){.k = 12, .seed = seed});
        if (!best || run->result->sse < best->result->sse) {
            g_clear_pointer(&best, run_free);
            best = g_steal_pointer(&run);
        }
    }
    MethodOptions options = {.k = 12, .seed = FIRST_SEED, .restarts = RESTARTS};
    g_autoptr(Run) run = computed_run(observations, &options);
    g_assert_cmpuint(best->options.seed, !=, FIRST_SEED);
    g_assert_cmpuint(run->initial_rows[0], ==, best->initial_rows[0]);
    assert_same_run(run, best);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/seeding/matches-matlab", test_matches_matlab);
    g_test_add_func("/seeding/matches-numpy", test_matches_numpy);
    g_test_add_func("/seeding/matches-python", test_matches_python);
    g_test_add_func("/seeding/run-starts-from-it", test_run_starts_from_the_permutation);
    g_test_add_func("/seeding/plus-plus-chances", test_plus_plus_draws_by_squared_distance);
    g_test_add_func("/seeding/plus-plus-rare-rows", test_plus_plus_finds_the_rare_distinct_rows);
    g_test_add_func("/seeding/restarts", test_restarts_keep_the_run_of_the_best_seed);
    return g_test_run();
}
