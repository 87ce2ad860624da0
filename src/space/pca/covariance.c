// The upper triangle is cut into bands each way, and the long sums into stripes, each with a copy
// of the matrix. A task is one stripe of one pair of bands, and shares nothing with the others.
#include "space/pca/pca.h"

#include "space/pca/product_kernel.h"
#include "util/blocks.h"
#include "util/memory.h"

#include <string.h>

enum {
    BAND = 864, // vectors whose panel fits the second cache
    MAX_STRIPES = 16,
    MAX_STRIPE_CELLS = 1 << 23, // in all the copies together
    MIN_STRIPE_PRODUCTS = 1 << 22,
};

typedef struct {
    const Standardiser *standardiser;
    void (*pack)(const Standardiser *standardiser, const Panel *panel);
    size_t size;
    size_t terms;
    size_t bands;
    size_t stripes;
    Matrix copies; // one above another
    Job *job;
    atomic_size_t terms_done;
} Plan;

static size_t stripe_count(size_t size, size_t terms)
{
    size_t cells = size * size;
    size_t most = MIN(MIN(MAX_STRIPES, MAX_STRIPE_CELLS / cells),
                      MIN(terms / (2 * PANEL_DEPTH), terms * cells / MIN_STRIPE_PRODUCTS));
    return even_parts(most);
}

static Matrix stripe_copy(const Plan *plan, size_t stripe)
{
    return matrix_slice(plan->copies, stripe * plan->copies.columns, plan->copies.columns);
}

static Panel band_panel(const Plan *plan, size_t band)
{
    size_t vectors = MIN(BAND, plan->size - band * BAND);
    return (Panel){
        .values = block_new(padded_length(vectors) / STRIP, PANEL_STRIDE).values,
        .first_vector = band * BAND,
        .vectors = vectors,
    };
}

static void run_task(Plan *plan, size_t stripe, size_t row_band, size_t column_band)
{
    size_t count = row_band == column_band ? 1 : 2;
    Panel panels[2] = {band_panel(plan, row_band)};
    if (count == 2)
        panels[1] = band_panel(plan, column_band);
    Matrix sums = stripe_copy(plan, stripe);
    for (size_t row = 0; row < padded_length(panels[0].vectors); row++)
        memset(matrix_row(sums, row_band * BAND + row) + column_band * BAND, 0,
               padded_length(panels[count - 1].vectors) * sizeof *sums.values);

    size_t end = plan->terms * (stripe + 1) / plan->stripes;
    for (size_t term = plan->terms * stripe / plan->stripes;
         term < end && !job_cancelled(plan->job); term += PANEL_DEPTH) {
        for (size_t i = 0; i < count; i++) {
            panels[i].first_term = term;
            panels[i].terms = MIN(PANEL_DEPTH, end - term);
            plan->pack(plan->standardiser, &panels[i]);
        }
        SIMD_PICK(product_kernels)->add_products(&panels[0], &panels[count - 1], sums);
        plan->terms_done += panels[0].terms;
        job_report(plan->job, plan->terms_done, plan->terms * plan->bands * (plan->bands + 1) / 2);
    }
    for (size_t i = 0; i < count; i++)
        g_aligned_free(panels[i].values);
}

// Adds the other copies to the first, and mirrors its upper triangle a cache line at a time.
static void gather_copies(const Plan *plan)
{
    Matrix total = stripe_copy(plan, 0);
#pragma omp parallel for schedule(dynamic) if (plan->stripes > 1 || plan->bands > 1)
    for (size_t first = 0; first < total.rows; first += STRIP) {
        for (size_t stripe = 1; stripe < plan->stripes; stripe++)
            for (size_t row = first; row < first + STRIP; row++)
                vector_add_multiple(matrix_row(total, row) + row, 1,
                                    matrix_row(stripe_copy(plan, stripe), row) + row,
                                    total.columns - row);
        for (size_t column = first; column < total.columns; column++)
            for (size_t row = first; row < MIN(first + STRIP, column); row++)
                matrix_row(total, column)[row] = matrix_row(total, row)[column];
    }
}

bool covariance_form(Matrix *product, const Standardiser *standardiser, Pairing pairing, Job *job,
                     GError **error)
{
    const ProductKernels *kernels = SIMD_PICK(product_kernels);
    Matrix values = standardiser->values;
    Plan plan = {standardiser, kernels->pack_features, values.columns, values.rows, .job = job};
    if (pairing == BETWEEN_ROWS)
        plan = (Plan){standardiser, kernels->pack_rows, values.rows, values.columns, .job = job};
    size_t side = padded_length(plan.size);
    plan.bands = blocks_needed(plan.size, BAND);
    plan.stripes = stripe_count(side, plan.terms);
    plan.copies = (Matrix){.rows = plan.stripes * side, .columns = side};
    memory_autofree double *copies = memory_new(double, matrix_size(plan.copies), error);
    if (!copies)
        return false;
    plan.copies.values = copies;

#pragma omp parallel for collapse(3) schedule(dynamic) if (plan.stripes > 1 || plan.bands > 1)
    for (size_t row_band = 0; row_band < plan.bands; row_band++)
        for (size_t column_band = 0; column_band < plan.bands; column_band++)
            for (size_t stripe = 0; stripe < plan.stripes; stripe++)
                if (row_band <= column_band)
                    run_task(&plan, stripe, row_band, column_band);
    if (!job_continues(job, error))
        return false;

    gather_copies(&plan);
    *product = (Matrix){g_steal_pointer(&copies), plan.size, side};
    return true;
}
