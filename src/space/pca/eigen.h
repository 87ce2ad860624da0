// Eigenvalues and eigenvectors of symmetric matrices.
#pragma once

#include "util/blocks.h"
#include "util/job.h"
#include "util/matrix.h"

// Jacobi's method, for all of them.

// In the plane of two axes: p becomes cosine p - sine q, and q becomes sine p + cosine q.
typedef struct {
    size_t p, q;
    double cosine, sine;
} Rotation;

// Turns two rows of `matrix` so.
void rotation_apply(Rotation rotation, Matrix matrix);

// Gives the eigenvalues from the largest down, and their unit eigenvectors as the rows of
// `vectors`. Both are n x n, but the rows of `matrix` may be padded. Takes about 30 n^3 operations.
void jacobi_solve(Matrix matrix, double *values, Matrix vectors);

// The Rotations that jacobi_solve makes, in their order, and its eigenvalues.
GArray *jacobi_rotations(Matrix matrix, double *values);

// Long vectors, a few at a time.

enum {
    COMPONENT_COUNT = 3,
    BLOCK_VECTORS = 4, // more than are wanted, which separates the wanted ones from the rest sooner
    STRIP = 8,         // a vector is padded with zeros to a multiple of this
};

static inline size_t padded_length(size_t length)
{
    return round_up_to_blocks(length, STRIP);
}

// Aligned zeros, with padded rows.
static inline Matrix block_new(size_t vectors, size_t length)
{
    size_t columns = padded_length(length);
    double *values = g_aligned_alloc0(vectors * columns, sizeof *values, STRIP * sizeof *values);
    return (Matrix){values, vectors, columns};
}

static inline void block_clear(Matrix *block)
{
    g_aligned_free(block->values);
}

#define block_autofree __attribute__((cleanup(block_clear)))

// `length` is padded.
double vector_dot(const double *a, const double *b, size_t length);
void vector_add_multiple(double *restrict sum, double factor, const double *vector, size_t length);

// Makes a row a unit vector at right angles to the rows before it, which must be orthonormal.
// False if it lies in their span, to within rounding.
bool block_orthonormalise_row(Matrix block, size_t row);

// The same, but such a row is drawn at random among its first `length` entries, which must be more
// than the rows before it.
void block_complete_row(Matrix block, size_t row, size_t length, GRand *random);

// Row i of `to` becomes the rows of `from`, combined by row i of `weights`.
void block_combine(Matrix to, Matrix weights, Matrix from);

// An eigenvector's sign is open, and this settles it.
void vector_make_largest_positive(double *vector, size_t length);

// The largest eigenvalues of a large symmetric matrix with none below zero, from its products with
// vectors alone.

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
