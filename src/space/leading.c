// Subspace iteration from a random start (Halko, Martinsson and Tropp, 2011). Only the span
// matters to distances, so the axes within it are never sorted out.
#include "space/leading.h"

#include "space/projection.h"
#include "util/memory.h"

enum { SEED = 1, ITERATIONS = 3 };

static void fill_randomly(Matrix axes, size_t length)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (size_t axis = 0; axis < axes.rows; axis++)
        for (size_t i = 0; i < length; i++)
            matrix_row(axes, axis)[i] = g_rand_double_range(random, -1, 1);
}

// An axis that the data has no use for becomes zeros.
static void iterate(const Standardiser *standardiser, Matrix axes, Job *job)
{
    block_autofree Matrix products = block_new(BLOCK_VECTORS, axes.columns);
    for (size_t first = 0; first < axes.rows; first += BLOCK_VECTORS) {
        Matrix block = matrix_slice(axes, first, BLOCK_VECTORS);
        projection_there_and_back(standardiser, block, products, job);
        matrix_copy(&block, products);
    }
    for (size_t axis = 0; axis < axes.rows; axis++)
        if (!block_orthonormalise_row(axes, axis))
            memset(matrix_row(axes, axis), 0, axes.columns * sizeof(double));
}

static void project(const Standardiser *standardiser, Matrix axes, Matrix projected, Job *job)
{
    g_auto(Matrix) part = matrix_new(projected.rows, COMPONENT_COUNT);
    for (size_t first = 0; first < projected.columns; first += COMPONENT_COUNT) {
        projection_of_rows(standardiser, standardiser->values,
                           matrix_slice(axes, first, BLOCK_VECTORS), part, job);
        for (size_t row = 0; row < part.rows; row++)
            memcpy(matrix_row(projected, row) + first, matrix_row(part, row),
                   COMPONENT_COUNT * sizeof(double));
    }
}

bool leading_project(Matrix points, const Dataset *dataset, size_t count, Matrix *projected,
                     Job *job, GError **error)
{
    Standardiser centred;
    if (!standardiser_init(&centred, dataset, points, SCALE_NONE, 0, job, error))
        return false;
    *projected = (Matrix){memory_new(double, points.rows *count, error), points.rows, count};
    if (projected->values) {
        // Projecting reads a whole block for every three axes, and so one past the last.
        block_autofree Matrix room = block_new(count + 1, points.columns);
        Matrix axes = matrix_slice(room, 0, count);
        fill_randomly(axes, points.columns);
        for (int iteration = 0; iteration < ITERATIONS; iteration++)
            iterate(&centred, axes, job);
        project(&centred, room, *projected, job);
    }
    standardiser_clear(&centred);
    if (projected->values && !job_continues(job, error))
        g_clear_pointer(&projected->values, memory_free);
    return projected->values;
}
