// The symmetric products of the standard values Z, made without ever holding Z.
#pragma once

#include "space/standardise.h"

typedef enum {
    BETWEEN_FEATURES, // Z'Z: the covariance matrix, times rows - ddof
    BETWEEN_ROWS,     // Z Z': the Gram matrix, which has the same eigenvalues apart from zeros
} Pairing;

// A square matrix whose rows are padded as in block.h, to be freed with memory_free.
// Costs rows x features x size / 2 multiplications.
bool covariance_form(Matrix *product, const Standardiser *standardiser, Pairing pairing, Job *job,
                     GError **error);
