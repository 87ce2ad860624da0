#include "space/pca/pca.h"

#include "space/pca/product_kernel.h"
#include "util/stripes.h"

enum { TILE_VALUES = 2048, MIN_TILE_ROWS = 4, MAX_TILE_ROWS = TILE_VALUES / STRIP };

// The rows are weighted by their dot products with `axes`, or else by the given `weights`. Those
// go to `points` if there are any, and otherwise the weighted rows are summed.
typedef struct {
    const Standardiser *standardiser;
    Matrix rows;
    Matrix axes;
    Matrix weights;
    Matrix points;
} RowPass;

// For the block of vectors from `vector` on, and the tile of rows from `first` on.
static void weigh_tile(const RowPass *pass, Matrix tile, size_t first, size_t vector,
                       double (*weights)[BLOCK_VECTORS])
{
    if (pass->axes.values) {
        SIMD_PICK(product_kernels)
            ->dot_rows(tile, matrix_slice(pass->axes, vector, BLOCK_VECTORS), weights);
        return;
    }
    for (size_t row = 0; row < tile.rows; row++)
        for (size_t i = 0; i < BLOCK_VECTORS; i++)
            weights[row][i] = matrix_row(pass->weights, vector + i)[first + row];
}

static void store_points(Matrix points, size_t axis, double (*dots)[BLOCK_VECTORS], double unit)
{
    for (size_t row = 0; row < points.rows; row++)
        for (size_t i = 0; i < MIN(BLOCK_VECTORS, points.columns - axis); i++)
            matrix_row(points, row)[axis + i] = dots[row][i] * unit;
}

static size_t vector_count(const RowPass *pass)
{
    return MAX(pass->axes.rows, pass->weights.rows);
}

static void pass_over_rows(const void *context, size_t begin, size_t end, double *sums)
{
    const RowPass *pass = context;
    const ProductKernels *kernels = SIMD_PICK(product_kernels);
    size_t length = padded_length(pass->rows.columns);
    size_t height = MAX(TILE_VALUES / length / MIN_TILE_ROWS, 1) * MIN_TILE_ROWS;
    block_autofree Matrix tile = block_new(MIN(height, end - begin), length);
    double weights[MAX_TILE_ROWS][BLOCK_VECTORS];

    for (size_t first = begin; first < end; first += height) {
        tile.rows = MIN(height, end - first);
        kernels->standardise(pass->standardiser, matrix_slice(pass->rows, first, tile.rows), tile);
        for (size_t vector = 0; vector < vector_count(pass); vector += BLOCK_VECTORS) {
            weigh_tile(pass, tile, first, vector, weights);
            if (pass->points.values)
                store_points(matrix_slice(pass->points, first, tile.rows), vector, weights,
                             pass->standardiser->unit);
            else
                kernels->add_rows(tile, weights,
                                  (Matrix){sums + vector * length, BLOCK_VECTORS, length});
        }
    }
}

static void run_pass(const RowPass *pass, Matrix sums, Job *job)
{
    size_t cost = pass->rows.columns * vector_count(pass) / BLOCK_VECTORS;
    Stripes stripes = {pass->rows.rows, cost, matrix_size(sums), pass_over_rows, pass};
    stripes_sum(&stripes, sums.values, job);
}

void projection_of_rows(const Standardiser *standardiser, Matrix rows, Matrix axes, Matrix points,
                        Job *job)
{
    run_pass(&(RowPass){standardiser, rows, .axes = axes, .points = points}, (Matrix){0}, job);
}

void projection_back(const Standardiser *standardiser, Matrix weights, Matrix sums, Job *job)
{
    run_pass(&(RowPass){standardiser, standardiser->values, .weights = weights}, sums, job);
}

void projection_there_and_back(const Standardiser *standardiser, Matrix vectors, Matrix products,
                               Job *job)
{
    run_pass(&(RowPass){standardiser, standardiser->values, .axes = vectors}, products, job);
}
