// The largest eigenvalues of a large symmetric matrix with none below zero, from its products with
// vectors alone.
#pragma once

#include "space/block.h"
#include "util/job.h"

// A matrix of this size or less is a job for Jacobi's method alone.
enum { LANCZOS_SIZE_FLOOR = 64 };

typedef struct {
    size_t size;
    // Sets each row of `products` to the matrix times that row of `vectors`. Both are blocks.
    void (*multiply)(const void *context, Matrix vectors, Matrix products, Job *job);
    const void *context;
} Operator;

// Gives COMPONENT_COUNT eigenvalues from the largest down, and their eigenvectors in the first
// rows of the block `vectors`. True once each is right to 1e-9 of itself, or to the rounding of
// the largest. False, with the best so far, after `max_steps` products or if the job is cancelled.
bool lanczos_solve(const Operator *matrix, size_t max_steps, double *values, Matrix vectors,
                   Job *job);
