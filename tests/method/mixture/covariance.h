#pragma once

#include "method/mixture/mixture.h"

// Writes a component's covariance out as a d x d matrix, whatever its kind.
static inline void mixture_covariance(const Mixture *mixture, size_t cluster, Matrix covariance)
{
    const double *own = matrix_row(mixture->covariances, cluster);
    for (size_t i = 0; i < covariance.rows; i++)
        for (size_t j = 0; j < covariance.rows; j++)
            if (covariance_is_matrix(mixture->kind))
                matrix_row(covariance, i)[j] = own[i * covariance.rows + j];
            else
                matrix_row(covariance, i)[j] = i == j ? own[i % mixture->covariances.columns] : 0;
}
