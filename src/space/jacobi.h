// Jacobi's method for the eigenvalues and eigenvectors of a symmetric matrix.
#pragma once

#include "util/matrix.h"

// In the plane of two axes: p becomes cosine p - sine q, and q becomes sine p + cosine q.
typedef struct {
    size_t p, q;
    double cosine, sine;
} Rotation;

// Turns two rows of `matrix` so.
void rotation_apply(Rotation rotation, Matrix matrix);

// Gives the eigenvalues from the largest down, and their unit eigenvectors as the rows of
// `vectors`. Both matrices are n x n, and `matrix` is destroyed. Takes about 30 n^3 operations.
void jacobi_solve(Matrix matrix, double *values, Matrix vectors);

// The Rotations that jacobi_solve makes, in their order, and its eigenvalues. `matrix` is kept.
GArray *jacobi_rotations(Matrix matrix, double *values);
