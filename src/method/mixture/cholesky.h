// Cholesky's factorisation of a symmetric positive definite matrix, A = L L'.
#pragma once

#include "util/matrix.h"

#include <stdbool.h>

// Sets `inverse` to that of L, which is lower triangular too. Both matrices are n x n. False
// unless `matrix` is positive definite. Takes about n^3 operations.
bool cholesky_inverse_factor(Matrix matrix, Matrix inverse);
