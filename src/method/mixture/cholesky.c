#include "method/mixture/mixture.h"

static bool factorise(Matrix matrix, Matrix factor)
{
    for (size_t i = 0; i < matrix.rows; i++)
        for (size_t j = 0; j <= i; j++) {
            double rest = matrix_row(matrix, i)[j];
            for (size_t m = 0; m < j; m++)
                rest -= matrix_row(factor, i)[m] * matrix_row(factor, j)[m];
            if (i == j && !(rest > 0))
                return false;
            matrix_row(factor, i)[j] = i == j ? sqrt(rest) : rest / matrix_row(factor, j)[j];
        }
    return true;
}

// Forward substitution, in place. A row's entry m is read just before its place is first needed.
static void invert_lower_triangle(Matrix lower)
{
    for (size_t i = 0; i < lower.rows; i++) {
        double *row = matrix_row(lower, i);
        row[i] = 1 / row[i];
        for (size_t m = 0; m < i; m++) {
            double multiple = -row[m] * row[i];
            row[m] = 0;
            for (size_t j = 0; j <= m; j++)
                row[j] += multiple * matrix_row(lower, m)[j];
        }
    }
}

bool cholesky_inverse_factor(Matrix matrix, Matrix inverse)
{
    memset(inverse.values, 0, matrix_size(inverse) * sizeof(double));
    if (!factorise(matrix, inverse))
        return false;
    invert_lower_triangle(inverse);
    return true;
}
