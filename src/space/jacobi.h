// Jacobi's method for the eigenvalues and eigenvectors of a symmetric matrix.
#pragma once

#include "util/matrix.h"

// Gives the eigenvalues from the largest down, and their unit eigenvectors as the rows of
// `vectors`. Both matrices are n x n, and `matrix` is destroyed. Takes about 30 n^3 operations.
void jacobi_solve(Matrix matrix, double *values, Matrix vectors);
