#include "space/pca/eigen.h"

// The share of a vector's length below which what is left of it is only rounding.
static const double LOST_IN_ROUNDING = 1e-15;

double vector_dot(const double *a, const double *b, size_t length)
{
    double lanes[STRIP] = {0};
    for (size_t start = 0; start < length; start += STRIP)
        for (size_t lane = 0; lane < STRIP; lane++)
            lanes[lane] += a[start + lane] * b[start + lane];
    double sum = 0;
    for (size_t lane = 0; lane < STRIP; lane++)
        sum += lanes[lane];
    return sum;
}

void vector_add_multiple(double *restrict sum, double factor, const double *vector, size_t length)
{
    for (size_t i = 0; i < length; i++)
        sum[i] += factor * vector[i];
}

// Gram-Schmidt, repeated until a pass no longer cancels most of the vector.
bool block_orthonormalise_row(Matrix block, size_t row)
{
    double *vector = matrix_row(block, row);
    double original = sqrt(vector_dot(vector, vector, block.columns));
    double norm = original;
    double before;
    do {
        for (size_t earlier = 0; earlier < row; earlier++) {
            const double *other = matrix_row(block, earlier);
            vector_add_multiple(vector, -vector_dot(vector, other, block.columns), other,
                                block.columns);
        }
        before = norm;
        norm = sqrt(vector_dot(vector, vector, block.columns));
        if (norm <= LOST_IN_ROUNDING * original)
            return false;
    } while (norm < before / 2);

    for (size_t i = 0; i < block.columns; i++)
        vector[i] /= norm;
    return true;
}

void block_complete_row(Matrix block, size_t row, size_t length, GRand *random)
{
    while (!block_orthonormalise_row(block, row))
        for (size_t i = 0; i < length; i++)
            matrix_row(block, row)[i] = g_rand_double_range(random, -1, 1);
}

void block_combine(Matrix to, Matrix weights, Matrix from)
{
    memset(to.values, 0, matrix_size(to) * sizeof *to.values);
    for (size_t i = 0; i < to.rows; i++)
        for (size_t j = 0; j < weights.columns; j++)
            vector_add_multiple(matrix_row(to, i), matrix_row(weights, i)[j], matrix_row(from, j),
                                to.columns);
}

void vector_make_largest_positive(double *vector, size_t length)
{
    double largest = 0;
    for (size_t i = 0; i < length; i++)
        if (fabs(vector[i]) > fabs(largest))
            largest = vector[i];
    if (largest < 0)
        for (size_t i = 0; i < length; i++)
            vector[i] = 0 - vector[i]; // never a negative zero
}
