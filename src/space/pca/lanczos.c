// Block Lanczos with thick restarts. Repeated products with the matrix A grow an orthonormal basis
// V, in which the leading eigenvectors soon lie. Jacobi's method solves the small matrix V A V',
// whose eigenpairs (the Ritz pairs) approximate those of A. A full basis shrinks to its best Ritz
// vectors, and grows again.
#include "space/pca/eigen.h"

enum { BASIS_LIMIT = 48, BASIS_KEPT = 16, STEPS_BETWEEN_CHECKS = 4, START_SEED = 1 };

G_STATIC_ASSERT(BASIS_LIMIT + BLOCK_VECTORS < LANCZOS_SIZE_FLOOR);

// There is an eigenvalue within a residual's length of its Ritz value.
static const double TOLERANCE = 1e-9;
static const double ROUNDING = 1e-13;

typedef struct {
    const Operator *matrix;
    GRand *random;
    size_t count;    // of the basis vectors that have been multiplied
    Matrix basis;    // those, then the block to multiply next
    Matrix products; // the matrix times each
    Matrix scratch;
    double projected[BASIS_LIMIT][BASIS_LIMIT];
    double ritz_values[BASIS_LIMIT];
    Matrix ritz_weights; // count x count: Ritz vectors, in the basis
} Lanczos;

static void copy_rows(Matrix to, Matrix from)
{
    memcpy(to.values, from.values, matrix_size(from) * sizeof *from.values);
}

// A vector that adds nothing new, as at the start or with a matrix of low rank, is drawn at random.
static void orthonormalise_next_block(Lanczos *lanczos)
{
    for (size_t row = lanczos->count; row < lanczos->count + BLOCK_VECTORS; row++)
        block_complete_row(lanczos->basis, row, lanczos->matrix->size, lanczos->random);
}

static void grow_basis(Lanczos *lanczos, Job *job)
{
    size_t first = lanczos->count;
    Matrix products = matrix_slice(lanczos->products, first, BLOCK_VECTORS);
    lanczos->matrix->multiply(lanczos->matrix->context,
                              matrix_slice(lanczos->basis, first, BLOCK_VECTORS), products, job);
    lanczos->count += BLOCK_VECTORS;

    for (size_t i = first; i < lanczos->count; i++)
        for (size_t j = 0; j <= i; j++)
            lanczos->projected[i][j] = lanczos->projected[j][i] = vector_dot(
                matrix_row(lanczos->products, i), matrix_row(lanczos->basis, j), products.columns);

    copy_rows(matrix_slice(lanczos->basis, lanczos->count, BLOCK_VECTORS), products);
    orthonormalise_next_block(lanczos);
}

static bool residuals_are_small(const Lanczos *lanczos, Matrix ritz_vectors)
{
    Matrix residuals = matrix_slice(lanczos->scratch, 0, ritz_vectors.rows);
    block_combine(residuals, lanczos->ritz_weights, lanczos->products);
    for (size_t i = 0; i < residuals.rows; i++) {
        double value = lanczos->ritz_values[i];
        double *residual = matrix_row(residuals, i);
        vector_add_multiple(residual, -value, matrix_row(ritz_vectors, i), residuals.columns);
        if (sqrt(vector_dot(residual, residual, residuals.columns)) >
            fmax(TOLERANCE * value, ROUNDING * lanczos->ritz_values[0]))
            return false;
    }
    return true;
}

static void restart(Lanczos *lanczos)
{
    block_combine(lanczos->scratch, lanczos->ritz_weights, lanczos->basis);
    copy_rows(lanczos->basis, lanczos->scratch);
    block_combine(lanczos->scratch, lanczos->ritz_weights, lanczos->products);
    copy_rows(lanczos->products, lanczos->scratch);
    copy_rows(matrix_slice(lanczos->basis, BASIS_KEPT, BLOCK_VECTORS),
              matrix_slice(lanczos->basis, lanczos->count, BLOCK_VECTORS));
    lanczos->count = BASIS_KEPT;
    for (size_t i = 0; i < BASIS_KEPT; i++)
        for (size_t j = 0; j < BASIS_KEPT; j++)
            lanczos->projected[i][j] = i == j ? lanczos->ritz_values[i] : 0;
}

bool lanczos_solve(const Operator *matrix, size_t max_steps, double *values, Matrix vectors,
                   Job *job)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(START_SEED);
    block_autofree Matrix basis = block_new(BASIS_LIMIT + BLOCK_VECTORS, matrix->size);
    block_autofree Matrix products = block_new(BASIS_LIMIT, matrix->size);
    block_autofree Matrix scratch = block_new(BASIS_KEPT, matrix->size);
    Lanczos lanczos = {matrix, random, .basis = basis, .products = products, .scratch = scratch};
    lanczos.ritz_weights.values = (double[BASIS_LIMIT * BASIS_LIMIT]){0};
    Matrix wanted = matrix_slice(vectors, 0, COMPONENT_COUNT);

    orthonormalise_next_block(&lanczos);
    for (size_t step = 1; step <= max_steps && !job_cancelled(job); step++) {
        grow_basis(&lanczos, job);
        if (step % STEPS_BETWEEN_CHECKS != 0)
            continue;
        lanczos.ritz_weights.rows = lanczos.ritz_weights.columns = lanczos.count;
        jacobi_solve((Matrix){(double *)lanczos.projected, lanczos.count, BASIS_LIMIT},
                     lanczos.ritz_values, lanczos.ritz_weights);
        memcpy(values, lanczos.ritz_values, wanted.rows * sizeof *values);
        block_combine(wanted, lanczos.ritz_weights, basis);
        if (residuals_are_small(&lanczos, wanted))
            return !job_cancelled(job);
        if (lanczos.count == BASIS_LIMIT)
            restart(&lanczos);
    }
    return false;
}
