#include "space/pca/eigen.h"

#include <math.h>

// The second-difference matrix has the eigenvalues 2 + 2 cos(i pi / (n + 1)).
static void test_jacobi_finds_a_known_spectrum(void)
{
    enum { SIZE = 12 };
    double matrix[SIZE * SIZE];
    for (int i = 0; i < SIZE * SIZE; i++) {
        int apart = ABS(i / SIZE - i % SIZE);
        matrix[i] = apart == 0 ? 2 : -(apart == 1);
    }
    double values[SIZE];
    double vectors[SIZE * SIZE];
    jacobi_solve((Matrix){matrix, SIZE, SIZE}, values, (Matrix){vectors, SIZE, SIZE});
    for (int i = 0; i < SIZE; i++)
        g_assert_cmpfloat_with_epsilon(values[i], 2 + 2 * cos((i + 1) * G_PI / (SIZE + 1)), 1e-14);
}

static void assert_decomposes(Matrix matrix)
{
    size_t size = matrix.rows;
    g_autofree double *copy = g_memdup2(matrix.values, size * size * sizeof *copy);
    g_autofree double *values = g_new(double, size);
    g_autofree double *vectors = g_new(double, (size * size));
    jacobi_solve((Matrix){copy, size, size}, values, (Matrix){vectors, size, size});
    for (size_t i = 0; i < size; i++) {
        g_assert_true(i == 0 || values[i] <= values[i - 1]);
        for (size_t j = 0; j < size; j++) {
            double entry = 0;
            double overlap = 0;
            for (size_t pair = 0; pair < size; pair++) {
                entry += values[pair] * vectors[pair * size + i] * vectors[pair * size + j];
                overlap += vectors[i * size + pair] * vectors[j * size + pair];
            }
            g_assert_cmpfloat_with_epsilon(entry, matrix_row(matrix, i)[j], 1e-12);
            g_assert_cmpfloat_with_epsilon(overlap, i == j, 1e-13);
        }
    }
}

// Small whole numbers give zeros on the diagonal, and repeated eigenvalues.
static void test_jacobi_decomposes_random_matrices(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t trial = 0; trial < 120; trial++) {
        size_t size = 1 + trial / 4;
        g_autofree double *values = g_new(double, (size * size));
        for (size_t i = 0; i < size; i++)
            for (size_t j = 0; j <= i; j++)
                values[i * size + j] = values[j * size + i] =
                    trial % 2 ? g_rand_double_range(random, -1, 1) : g_rand_int_range(random, 0, 2);
        assert_decomposes((Matrix){values, size, size});
    }
}

enum { DIAGONAL_SIZE = 500 };

static void multiply_by_diagonal(const void *context, Matrix vectors, Matrix products, Job *job)
{
    (void)job;
    const double *diagonal = context;
    for (size_t vector = 0; vector < vectors.rows; vector++)
        for (size_t i = 0; i < DIAGONAL_SIZE; i++)
            matrix_row(products, vector)[i] = diagonal[i] * matrix_row(vectors, vector)[i];
}

// The diagonal falls.
static void assert_lanczos_solves(const double *diagonal)
{
    double values[COMPONENT_COUNT];
    block_autofree Matrix vectors = block_new(BLOCK_VECTORS, DIAGONAL_SIZE);
    Operator matrix = {DIAGONAL_SIZE, multiply_by_diagonal, diagonal};
    g_assert_true(lanczos_solve(&matrix, 400, values, vectors, NULL));
    for (size_t i = 0; i < COMPONENT_COUNT; i++) {
        g_assert_cmpfloat_with_epsilon(values[i], diagonal[i], 1e-9 * diagonal[i] + 1e-14);
        for (size_t j = 0; j <= i; j++)
            g_assert_cmpfloat_with_epsilon(
                vector_dot(matrix_row(vectors, i), matrix_row(vectors, j), vectors.columns), i == j,
                1e-12);
    }
}

static void test_lanczos_separates_close_eigenvalues(void)
{
    double diagonal[DIAGONAL_SIZE];
    for (int i = 0; i < DIAGONAL_SIZE; i++)
        diagonal[i] = i < 10 ? 1 - i * 1e-7 : 1 - (double)i / DIAGONAL_SIZE;
    assert_lanczos_solves(diagonal);
}

static void test_lanczos_survives_low_rank_and_equal_eigenvalues(void)
{
    const int ranks[] = {0, 1, 2, 3, 5, 100, DIAGONAL_SIZE};
    for (size_t trial = 0; trial < G_N_ELEMENTS(ranks); trial++) {
        double diagonal[DIAGONAL_SIZE];
        for (int i = 0; i < DIAGONAL_SIZE; i++)
            diagonal[i] = i < ranks[trial];
        assert_lanczos_solves(diagonal);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/jacobi/finds-a-known-spectrum", test_jacobi_finds_a_known_spectrum);
    g_test_add_func("/jacobi/decomposes-random-matrices", test_jacobi_decomposes_random_matrices);
    g_test_add_func("/lanczos/separates-close-eigenvalues",
                    test_lanczos_separates_close_eigenvalues);
    g_test_add_func("/lanczos/survives-low-rank-and-equal-eigenvalues",
                    test_lanczos_survives_low_rank_and_equal_eigenvalues);
    return g_test_run();
}
