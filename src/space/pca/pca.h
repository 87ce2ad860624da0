// Principal components of the standard values Z.
#pragma once

#include "space/pca/eigen.h"
#include "space/standardise.h"

// The leading eigenvectors of the covariance matrix. `axes` is a block of zeros, whose first
// COMPONENT_COUNT rows become unit vectors with their largest entry positive. `shares` gets each
// one's share of the variance. Where the data has fewer dimensions than that, the remaining axes
// and shares are zero.
bool components_find(const Standardiser *standardiser, Matrix axes, double *shares, Job *job,
                     GError **error);

// Many principal components at once, for work that would take too long in all the features. The
// first are right to a few digits, and the last only about span what they should.

// For block_clear: `count` orthonormal axes, by falling variance, and no more than the features.
// It is incomplete if the job is cancelled.
Matrix leading_axes(const Standardiser *standardiser, size_t count, Job *job);

// For memory_free, even after a failure: the points' coordinates along `count` such axes, or one
// for each column if that is fewer. `dataset` only names a column in a message, and may be NULL.
bool leading_project(Matrix points, const Dataset *dataset, size_t count, Matrix *projected,
                     Job *job, GError **error);

// The symmetric products of the standard values Z, made without ever holding Z.

typedef enum {
    BETWEEN_FEATURES, // Z'Z: the covariance matrix, times rows - ddof
    BETWEEN_ROWS,     // Z Z': the Gram matrix, which has the same eigenvalues apart from zeros
} Pairing;

// A square matrix whose rows are padded as a block's are, to be freed with memory_free.
// Costs rows x features x size / 2 multiplications.
bool covariance_form(Matrix *product, const Standardiser *standardiser, Pairing pairing, Job *job,
                     GError **error);

// Products of the standard values Z with blocks of vectors. Each is one pass over the dataset, on
// all threads, standardising a few rows at a time. A cancelled job leaves the result incomplete.

// Each row's dot products with one of `axes` for each column of `points`, times the standardiser's
// unit. A row's result depends on that row alone.
void projection_of_rows(const Standardiser *standardiser, Matrix rows, Matrix axes, Matrix points,
                        Job *job);

// Z' times each of `weights`, which have an entry for each row of Z.
void projection_back(const Standardiser *standardiser, Matrix weights, Matrix sums, Job *job);

// Z'Z times each of `vectors`.
void projection_there_and_back(const Standardiser *standardiser, Matrix vectors, Matrix products,
                               Job *job);
