// Subspace iteration (Halko, Martinsson and Tropp, 2011): any axes, multiplied a few times by the
// covariance matrix, nearly span its leading eigenvectors. Jacobi's method then sorts them out.
#include "space/leading.h"

#include "space/jacobi.h"
#include "space/projection.h"
#include "util/memory.h"

enum { SEED = 1, ITERATIONS = 3 };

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

Matrix leading_axes(const Standardiser *standardiser, size_t count, Job *job)
{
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
    Standardiser centred;
    if (!standardiser_init(&centred, dataset, points, SCALE_NONE, 0, job, error))
        return false;
    count = MIN(count, points.columns);
    *projected = (Matrix){memory_new(double, points.rows *count, error), points.rows, count};
    if (projected->values) {
        block_autofree Matrix axes = leading_axes(&centred, count, job);
        projection_of_rows(&centred, points, axes, *projected, job);
    }
    standardiser_clear(&centred);
    if (projected->values && !job_continues(job, error))
        g_clear_pointer(&projected->values, memory_free);
    return projected->values;
}
