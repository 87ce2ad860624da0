#include "../../util/baseline.h"
#include "brute_force.h"
#include "method/mixture/exp_log.h"
#include "method/mixture/mixture.h"
#include "support.h"

// A flat bell magnifies rounding by the inverse of the ridge.
static const double SLACK = 1e-7;

static void test_exp_and_log_are_within_a_few_ulp(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 100000; trial++) {
        double x = g_rand_double_range(random, -1, 1) * (trial % 2 ? 700 : 1);
        double y = exp(x);
        g_assert_cmpfloat(fabs(doubles_exp(doubles_all(x))[0] - y), <=, 3 * DBL_EPSILON * y);
        g_assert_cmpfloat(fabs(doubles_log(doubles_all(y))[0] - log(y)), <=,
                          3 * DBL_EPSILON * fabs(log(y)));
    }
    g_assert_cmpfloat(doubles_exp(doubles_all(0))[0], ==, 1);
    g_assert_cmpfloat(doubles_log(doubles_all(1))[0], ==, 0);
}

static void assert_rows_close(Matrix found, Matrix expected, size_t row)
{
    double scale = DBL_MIN;
    for (size_t i = 0; i < matrix_size(expected); i++)
        scale = fmax(scale, fabs(expected.values[i]));
    for (size_t i = 0; i < found.columns; i++)
        g_assert_cmpfloat_with_epsilon(matrix_row(found, row)[i], matrix_row(expected, row)[i],
                                       SLACK * scale);
}

static void assert_is_fit_to(const Iteration *iteration, Matrix points, Matrix shares)
{
    const Mixture *found = iteration->mixture;
    g_autoptr(Mixture) expected = mixture_copy(iteration->sharing, NULL);
    brute_force_fit(points, shares, expected);
    for (size_t cluster = 0; cluster < shares.columns; cluster++) {
        g_assert_cmpfloat_with_epsilon(found->weights[cluster], expected->weights[cluster], SLACK);
        if (found->weights[cluster] < 1e-15) // the least shares count as none
            continue;
        assert_rows_close(found->means, expected->means, cluster);
        assert_rows_close(found->covariances, expected->covariances, cluster);
    }
}

static void assert_are_top_shares(TopShares top, const double *shares, size_t k)
{
    for (size_t place = 0; place < 2; place++)
        if (place == 0 || top.shares[place] > 0)
            g_assert_cmpfloat_with_epsilon(top.shares[place], shares[top.clusters[place]], 1e-6);
    g_assert_true(top.shares[1] == 0 || top.clusters[0] != top.clusters[1]);
    g_assert_cmpfloat(top.shares[0], >=, top.shares[1]);
    for (size_t cluster = 0; cluster < k; cluster++)
        if (cluster != top.clusters[0])
            g_assert_cmpfloat(shares[cluster], <=, top.shares[1] + 1e-6);
}

// Brings `labels` up to date from the iteration before.
static void assert_is_sharing(const Iteration *iteration, Matrix points, Matrix shares,
                              uint32_t *labels)
{
    size_t k = shares.columns;
    g_autofree TopShares *tops = g_new(TopShares, points.rows);
    g_autofree uint32_t *before = g_memdup2(labels, points.rows * sizeof *labels);
    g_autofree size_t *sizes = g_new0(size_t, k);
    mixture_top_shares(iteration->mixture, points, tops);
    mixture_assign(iteration->mixture, points, labels);
    size_t moved = 0;
    for (size_t row = 0; row < points.rows; row++) {
        assert_are_top_shares(tops[row], matrix_row(shares, row), k);
        g_assert_cmpuint(labels[row], ==, tops[row].clusters[0]);
        moved += labels[row] != before[row];
        sizes[labels[row]]++;
    }
    g_assert_cmpuint(iteration->moved, ==, moved);
    g_assert_cmpmem(iteration->sizes, k * sizeof *sizes, sizes, k * sizeof *sizes);
}

static void assert_is_em(const Run *run, Matrix points)
{
    Matrix start = run_iteration(run, 0)->from;
    g_autofree uint32_t *labels = brute_force_labels(points, start);
    g_auto(Matrix) shares = matrix_new(points.rows, start.rows);
    for (size_t row = 0; row < points.rows; row++)
        matrix_row(shares, row)[labels[row]] = 1;
    for (size_t index = 0; index < run_length(run); index++) {
        const Iteration *iteration = run_iteration(run, index);
        double before =
            index > 0 ? brute_force_share(points, iteration->sharing, shares) : -INFINITY;
        assert_is_fit_to(iteration, points, shares);
        double after = brute_force_share(points, iteration->mixture, shares);
        g_assert_cmpfloat_with_epsilon(iteration->log_likelihood, after, SLACK);
        if (index > 0)
            g_assert_cmpfloat_with_epsilon(iteration->rise, after - before,
                                           SLACK * fmax(1, fabs(before)));
        assert_is_sharing(iteration, points, shares, labels);
    }
    size_t bytes = points.rows * sizeof *labels;
    g_assert_cmpmem(run->result->labels, bytes, labels, bytes);
}

static void test_every_iteration_agrees_with_brute_force(void)
{
    static const Shape shapes[] = {SHAPE_UNIFORM, SHAPE_BLOBS,  SHAPE_HEAVY_TAILS, SHAPE_DUPLICATES,
                                   SHAPE_GRID,    SHAPE_SORTED, SHAPE_TINY,        SHAPE_HUGE};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t trial = 0; trial < 96; trial++) {
        size_t columns = random_size(random, 1, trial % 5 ? 5 : 20);
        g_auto(Matrix) points = random_points(random, shapes[trial % G_N_ELEMENTS(shapes)],
                                              random_size(random, 12, 400), columns);
        size_t k = random_size(random, 1, MIN(6, brute_force_distinct(points)));
        MethodOptions options = options_from(matrix_slice(points, 0, k),
                                             trial / G_N_ELEMENTS(shapes) % COVARIANCE_KINDS);
        options.max_iterations = 5;
        g_autoptr(GPtrArray) moves = options.moves = moves_new();
        if (g_rand_boolean(random))
            moves_add(moves, random_size(random, 0, 3), k - 1, matrix_slice(points, 10, 1));
        g_autoptr(Run) run = fitted(points, options);
        assert_is_em(run, points);
    }
}

static void test_a_run_in_many_stripes_agrees_with_brute_force(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_auto(Matrix) points = random_points(random, SHAPE_BLOBS, 30001, 3);
    MethodOptions options = options_from(matrix_slice(points, 0, 4), COVARIANCE_FULL);
    options.max_iterations = 2;
    g_autoptr(Run) run = fitted(points, options);
    assert_is_em(run, points);
}

static void add_matrix(GChecksum *checksum, Matrix matrix)
{
    g_checksum_update(checksum, (const guchar *)matrix.values,
                      (gssize)(matrix_size(matrix) * sizeof(double)));
}

static char *digest_of_runs(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    for (size_t trial = 0; trial < 6; trial++) {
        g_auto(Matrix) points = random_points(random, SHAPE_BLOBS, 9001, trial % 2 ? 11 : 3);
        MethodOptions options = options_from(matrix_slice(points, 0, 7), trial % COVARIANCE_KINDS);
        options.max_iterations = 4;
        g_autoptr(Run) run = fitted(points, options);
        add_matrix(checksum, COLUMN(run_latest(run)->log_likelihood, mixture_run_bic(run)));
        add_matrix(checksum, run_latest(run)->mixture->means);
        add_matrix(checksum, run_latest(run)->mixture->covariances);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

static void test_threads_and_instruction_sets_change_no_bit(void)
{
    assert_same_on_the_baseline(digest_of_runs);
}

static void test_rows_are_shared_alike_in_pieces_inside_a_parallel_region(void)
{
    enum { ROWS = 20000, PIECE = 37 };
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_auto(Matrix) points = random_points(random, SHAPE_UNIFORM, ROWS, 3);
    MethodOptions options = options_from(matrix_slice(points, 0, 4), COVARIANCE_FULL);
    options.max_iterations = 2;
    g_autoptr(Run) run = fitted(points, options);
    const Mixture *mixture = run_latest(run)->mixture;
    g_autofree TopShares *whole = g_new(TopShares, ROWS);
    g_autofree TopShares *pieces = g_new(TopShares, ROWS);
    mixture_top_shares(mixture, points, whole);
#pragma omp parallel for num_threads(3)
    for (size_t first = 0; first < ROWS; first += PIECE)
        mixture_top_shares(mixture, matrix_slice_at_most(points, first, PIECE), pieces + first);
    g_assert_cmpmem(whole, ROWS * sizeof *whole, pieces, ROWS * sizeof *pieces);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mixture/exp-and-log-are-within-a-few-ulp",
                    test_exp_and_log_are_within_a_few_ulp);
    g_test_add_func("/mixture/every-iteration-agrees-with-brute-force",
                    test_every_iteration_agrees_with_brute_force);
    g_test_add_func("/mixture/a-run-in-many-stripes-agrees-with-brute-force",
                    test_a_run_in_many_stripes_agrees_with_brute_force);
    g_test_add_func("/mixture/threads-and-instruction-sets-change-no-bit",
                    test_threads_and_instruction_sets_change_no_bit);
    g_test_add_func("/mixture/rows-are-shared-alike-in-pieces-inside-a-parallel-region",
                    test_rows_are_shared_alike_in_pieces_inside_a_parallel_region);
    return g_test_run();
}
