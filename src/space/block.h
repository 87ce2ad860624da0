// Long vectors, a few at a time.
#pragma once

#include "util/blocks.h"
#include "util/matrix.h"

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
