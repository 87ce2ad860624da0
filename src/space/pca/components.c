#include "space/pca/pca.h"

#include "space/pca/product_kernel.h"
#include "util/memory.h"

enum {
    // Forming a matrix costs as much as one pass over the data for every so many of its rows.
    MATRIX_ROWS_PER_PASS = 64,
    // Data with clear components needs about this many passes.
    FEW_PASSES = 14,
    // A matrix pays only if the data is so many times larger than it.
    OBLONG = 3,
    // Pure noise, the slowest case, needs a few hundred.
    MAX_STEPS = 4000,
};

// An eigenvalue this small, beside the terms that cancelled to make it, is a zero.
static const double ROUNDING = 1e-13;

static void multiply_by_matrix(const void *context, Matrix vectors, Matrix products,
                               G_GNUC_UNUSED Job *job)
{
    Matrix matrix = *(const Matrix *)context;
#pragma omp parallel for if (pass_wants_threads(matrix_size(matrix)))
    for (size_t first = 0; first < matrix.rows; first += STRIP) {
        Matrix rows = matrix_slice_at_most(matrix, first, STRIP);
        double dots[STRIP][BLOCK_VECTORS];
        SIMD_PICK(product_kernels)->dot_rows(rows, vectors, dots);
        for (size_t vector = 0; vector < BLOCK_VECTORS; vector++)
            for (size_t row = 0; row < rows.rows; row++)
                matrix_row(products, vector)[first + row] = dots[row][vector];
    }
}

static void multiply_by_data(const void *context, Matrix vectors, Matrix products, Job *job)
{
    projection_there_and_back(context, vectors, products, job);
}

static void drop_rounding(double *values)
{
    for (size_t i = 1; i < COMPONENT_COUNT; i++)
        if (values[i] <= ROUNDING * values[0])
            values[i] = 0;
}

// Jacobi's method resolves a small feature beside a huge one, so here each eigenvalue is judged
// only against the entries that its own vector draws on.
static void solve_small(Matrix product, double *values, Matrix vectors)
{
    size_t size = product.rows;
    g_auto(Matrix) all_vectors = matrix_new(size, size);
    g_autofree double *all_values = g_new(double, size);
    jacobi_solve(product, all_values, all_vectors);

    size_t found = 0;
    for (size_t i = 0; i < size && found < COMPONENT_COUNT; i++) {
        const double *vector = matrix_row(all_vectors, i);
        double terms = 0;
        for (size_t j = 0; j < size; j++)
            terms += vector[j] * vector[j] * matrix_row(product, j)[j];
        if (all_values[i] > ROUNDING * terms) {
            values[found] = all_values[i];
            memcpy(matrix_row(vectors, found++), vector, size * sizeof *vector);
        }
    }
}

static bool solve_formed(const Standardiser *standardiser, Pairing pairing, double *values,
                         Matrix vectors, Job *job, GError **error)
{
    memory_autofree Matrix product = {0};
    if (!covariance_form(&product, standardiser, pairing, job, error))
        return false;
    memset(values, 0, COMPONENT_COUNT * sizeof *values);
    if (product.rows <= LANCZOS_SIZE_FLOOR) {
        solve_small(product, values, vectors);
    } else {
        lanczos_solve(&(Operator){product.rows, multiply_by_matrix, &product}, MAX_STEPS, values,
                      vectors, job);
        drop_rounding(values);
    }
    return job_continues(job, error);
}

// If u is an eigenvector of Z Z', then Z'u is one of Z'Z.
static bool solve_by_gram(const Standardiser *standardiser, double *values, Matrix axes, Job *job,
                          GError **error)
{
    block_autofree Matrix weights = block_new(BLOCK_VECTORS, standardiser->values.rows);
    if (!solve_formed(standardiser, BETWEEN_ROWS, values, weights, job, error))
        return false;
    drop_rounding(values);
    projection_back(standardiser, weights, axes, job);
    for (size_t i = 0; i < COMPONENT_COUNT && values[i] > 0; i++)
        if (!block_orthonormalise_row(axes, i))
            values[i] = 0;
    return job_continues(job, error);
}

// How many steps the data will need is not known beforehand. So a large matrix is formed only once
// working without it has cost as much as forming it will.
static bool solve(const Standardiser *standardiser, double *values, Matrix axes, Job *job,
                  GError **error)
{
    size_t rows = standardiser->values.rows;
    size_t features = standardiser->values.columns;
    size_t size = MIN(rows, features);
    size_t passes = size / MATRIX_ROWS_PER_PASS;
    if (passes >= FEW_PASSES) {
        bool oblong = MAX(rows, features) >= OBLONG * size;
        bool solved = lanczos_solve(&(Operator){features, multiply_by_data, standardiser},
                                    oblong ? passes : MAX_STEPS, values, axes, job);
        drop_rounding(values);
        if (solved || !oblong || job_cancelled(job))
            return job_continues(job, error);
    }
    if (features <= MAX(rows, LANCZOS_SIZE_FLOOR))
        return solve_formed(standardiser, BETWEEN_FEATURES, values, axes, job, error);
    return solve_by_gram(standardiser, values, axes, job, error);
}

bool components_find(const Standardiser *standardiser, Matrix axes, double *shares, Job *job,
                     GError **error)
{
    double values[COMPONENT_COUNT] = {0};
    if (standardiser->sum_squares > 0 && !solve(standardiser, values, axes, job, error))
        return false;
    for (size_t i = 0; i < COMPONENT_COUNT; i++) {
        double *axis = matrix_row(axes, i);
        shares[i] = values[i] > 0 ? fmin(values[i] / standardiser->sum_squares, 1) : 0;
        if (values[i] > 0)
            vector_make_largest_positive(axis, axes.columns);
        else
            memset(axis, 0, axes.columns * sizeof *axis);
    }
    return true;
}

// Turns `axes` into the `products`, combined as the eigenvectors within the axes' span are.
static void take_ritz_products(Matrix axes, Matrix products)
{
    g_auto(Matrix) projected = matrix_new(axes.rows, axes.rows);
    g_auto(Matrix) weights = matrix_new(axes.rows, axes.rows);
    g_autofree double *values = g_new(double, axes.rows);
    for (size_t i = 0; i < axes.rows; i++)
        for (size_t j = 0; j <= i; j++)
            matrix_row(projected, i)[j] = matrix_row(projected, j)[i] =
                vector_dot(matrix_row(products, i), matrix_row(axes, j), axes.columns);
    jacobi_solve(projected, values, weights);
    block_combine(axes, weights, products);
}

// Subspace iteration (Halko, Martinsson and Tropp, 2011): any axes, multiplied a few times by the
// covariance matrix, nearly span its leading eigenvectors. Jacobi's method then sorts them out.
Matrix leading_axes(const Standardiser *standardiser, size_t count, Job *job)
{
    enum { SEED = 1, ITERATIONS = 3 };
    size_t features = standardiser->values.columns;
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    Matrix block = block_new(round_up_to_blocks(count, BLOCK_VECTORS), features);
    block_autofree Matrix products = block_new(block.rows, features);
    Matrix axes = matrix_slice(block, 0, count);
    for (int iteration = 0; iteration <= ITERATIONS; iteration++) {
        if (iteration > 0)
            projection_there_and_back(standardiser, block, products, job);
        if (iteration < ITERATIONS)
            matrix_copy(&block, products);
        else
            take_ritz_products(axes, products);
        for (size_t axis = 0; axis < count; axis++)
            block_complete_row(axes, axis, features, random);
    }
    for (size_t axis = 0; axis < count; axis++)
        vector_make_largest_positive(matrix_row(axes, axis), features);
    return block;
}

bool leading_project(Matrix points, const Dataset *dataset, size_t count, Matrix *projected,
                     Job *job, GError **error)
{
    g_auto(Standardiser) centred = {0};
    *projected = matrix_alloc(points.rows, MIN(count, points.columns), error);
    if (!projected->values ||
        !standardiser_init(&centred, dataset, points, SCALE_NONE, 0, job, error))
        return false;
    block_autofree Matrix axes = leading_axes(&centred, projected->columns, job);
    projection_of_rows(&centred, points, axes, *projected, job);
    return job_continues(job, error);
}
