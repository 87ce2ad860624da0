// The long sums are cut into stripes, each with a copy of the matrix's upper triangle, so that
// threads share nothing.
#include "space/pca/pca.h"

#include "space/pca/product_kernel.h"
#include "util/blocks.h"
#include "util/memory.h"

enum {
    MAX_STRIPES = 16,
    MAX_STRIPE_CELLS = 1 << 23, // in all the copies together
    MIN_STRIPE_PRODUCTS = 1 << 22,
};

static size_t stripe_count(size_t size, size_t terms)
{
    size_t cells = size * size;
    size_t most = MIN(MIN(MAX_STRIPES, MAX_STRIPE_CELLS / cells),
                      MIN(terms / (2 * PANEL_DEPTH), terms * cells / MIN_STRIPE_PRODUCTS));
    return even_parts(most);
}

// Adds the other copies to the first, and mirrors its upper triangle a cache line at a time.
static void gather_copies(Matrix copies)
{
    size_t side = copies.columns;
#pragma omp parallel for schedule(dynamic) if (copies.rows > side)
    for (size_t first = 0; first < side; first += STRIP) {
        for (size_t copy = side; copy < copies.rows; copy += side)
            for (size_t row = first; row < first + STRIP; row++)
                vector_add_multiple(matrix_row(copies, row) + row, 1,
                                    matrix_row(copies, copy + row) + row, side - row);
        for (size_t column = first; column < side; column++)
            for (size_t row = first; row < MIN(first + STRIP, column); row++)
                matrix_row(copies, column)[row] = matrix_row(copies, row)[column];
    }
}

bool covariance_form(Matrix *product, const Standardiser *standardiser, Pairing pairing, Job *job,
                     GError **error)
{
    const ProductKernels *kernels = SIMD_PICK(product_kernels);
    bool of_rows = pairing == BETWEEN_ROWS;
    size_t size = of_rows ? standardiser->values.rows : standardiser->values.columns;
    size_t terms = of_rows ? standardiser->values.columns : standardiser->values.rows;
    size_t side = padded_length(size);
    size_t stripes = stripe_count(side, terms);
    memory_autofree double *values = memory_new(double, stripes *side *side, error);
    if (!values)
        return false;
    Matrix copies = {values, stripes * side, side};
    atomic_size_t done = 0;

#pragma omp parallel for schedule(dynamic) if (stripes > 1)
    for (size_t stripe = 0; stripe < stripes; stripe++) {
        Matrix sums = matrix_slice(copies, stripe * side, side);
        memset(sums.values, 0, matrix_size(sums) * sizeof *sums.values);
        block_autofree Matrix room = block_new(side / STRIP, PANEL_STRIDE);
        size_t end = terms * (stripe + 1) / stripes;
        for (size_t term = terms * stripe / stripes; term < end && !job_cancelled(job);
             term += PANEL_DEPTH) {
            TermPanel panel = {room.values, size, term, MIN(PANEL_DEPTH, end - term)};
            (of_rows ? kernels->pack_rows : kernels->pack_features)(standardiser, &panel);
            kernels->add_products(&panel, sums);
            done += panel.terms;
            job_report(job, done, terms);
        }
    }
    if (!job_continues(job, error))
        return false;
    gather_copies(copies);
    *product = (Matrix){g_steal_pointer(&values), size, side};
    return true;
}
