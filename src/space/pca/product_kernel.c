#include "space/pca/product_kernel.h"

#include "util/vector.h"

enum {
    STRIP_PARTS = STRIP / DOUBLE_LANES,
    ROW_GROUP = 4,
    // The tiles are as large as the registers allow: 32 with AVX-512, otherwise 16.
    DOT_TILE_ROWS = VECTOR_BYTES == 64 ? 4 : 1,
    PRODUCT_TILE_ROWS = DOUBLE_LANES,
    PRODUCT_TILE_STRIPS = VECTOR_BYTES == 64 ? 3 : 1,
    PRODUCT_TILE_PARTS = PRODUCT_TILE_STRIPS * STRIP_PARTS,
};

ALWAYS_INLINE Doubles load(const double *values)
{
    return *(const Doubles *)values;
}

ALWAYS_INLINE void standardise_run(const Standardiser *standardiser, const double *row,
                                   size_t first, size_t count, double *restrict standard)
{
    size_t i = 0;
    for (; i + DOUBLE_LANES <= count; i += DOUBLE_LANES)
        *(Doubles *)(standard + i) =
            (load(row + first + i) - load(standardiser->means + first + i)) *
                load(standardiser->factors + first + i) -
            load(standardiser->biases + first + i);
    for (; i < count; i++)
        standard[i] = standard_from_value(standardiser, first + i, row[first + i]);
}

static void standardise(const Standardiser *standardiser, Matrix rows, Matrix standard)
{
    const Standardiser unaliased = *standardiser;
    for (size_t row = 0; row < rows.rows; row++)
        standardise_run(&unaliased, matrix_row(rows, row), 0, rows.columns,
                        matrix_row(standard, row));
}

ALWAYS_INLINE double strip_total(const Doubles parts[STRIP_PARTS])
{
    double lanes[STRIP];
    for (size_t lane = 0; lane < STRIP; lane++)
        lanes[lane] = parts[lane / DOUBLE_LANES][lane % DOUBLE_LANES];
    return ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) +
           ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]));
}

ALWAYS_INLINE void dot_tile(Matrix rows, Matrix vectors, double (*dots)[BLOCK_VECTORS])
{
    Doubles sums[DOT_TILE_ROWS][BLOCK_VECTORS][STRIP_PARTS] = {0};
    for (size_t start = 0; start < rows.columns; start += STRIP)
        for (size_t part = 0; part < STRIP_PARTS; part++) {
            size_t at = start + part * DOUBLE_LANES;
            for (size_t r = 0; r < rows.rows; r++)
                for (size_t v = 0; v < BLOCK_VECTORS; v++)
                    sums[r][v][part] +=
                        load(matrix_row(rows, r) + at) * load(matrix_row(vectors, v) + at);
        }
#pragma GCC unroll 4
    for (size_t r = 0; r < rows.rows; r++)
#pragma GCC unroll 4
        for (size_t v = 0; v < BLOCK_VECTORS; v++)
            dots[r][v] = strip_total(sums[r][v]);
}

static void dot_rows(Matrix rows, Matrix vectors, double (*dots)[BLOCK_VECTORS])
{
    size_t row = 0;
    for (; row + DOT_TILE_ROWS <= rows.rows; row += DOT_TILE_ROWS)
        dot_tile(matrix_slice(rows, row, DOT_TILE_ROWS), vectors, dots + row);
    for (; row < rows.rows; row++)
        dot_tile(matrix_slice(rows, row, 1), vectors, dots + row);
}

ALWAYS_INLINE void add_group(Matrix rows, double (*weights)[BLOCK_VECTORS], Matrix vectors)
{
    Doubles factors[ROW_GROUP][BLOCK_VECTORS];
    for (size_t r = 0; r < rows.rows; r++)
        for (size_t v = 0; v < BLOCK_VECTORS; v++)
            factors[r][v] = doubles_all(weights[r][v]);
    for (size_t at = 0; at < rows.columns; at += DOUBLE_LANES) {
        Doubles sums[BLOCK_VECTORS];
        for (size_t v = 0; v < BLOCK_VECTORS; v++)
            sums[v] = load(matrix_row(vectors, v) + at);
        for (size_t r = 0; r < rows.rows; r++)
            for (size_t v = 0; v < BLOCK_VECTORS; v++)
                sums[v] += factors[r][v] * load(matrix_row(rows, r) + at);
        for (size_t v = 0; v < BLOCK_VECTORS; v++)
            *(Doubles *)(matrix_row(vectors, v) + at) = sums[v];
    }
}

static void add_rows(Matrix rows, double (*weights)[BLOCK_VECTORS], Matrix vectors)
{
    size_t row = 0;
    for (; row + ROW_GROUP <= rows.rows; row += ROW_GROUP)
        add_group(matrix_slice(rows, row, ROW_GROUP), weights + row, vectors);
    for (; row < rows.rows; row++)
        add_group(matrix_slice(rows, row, 1), weights + row, vectors);
}

static void pack_features(const Standardiser *standardiser, const TermPanel *panel)
{
    const Standardiser unaliased = *standardiser;
    const TermPanel shape = *panel;
    for (size_t term = 0; term < shape.terms; term++) {
        const double *row = matrix_row(unaliased.values, shape.first_term + term);
        double *strip = shape.values + term * STRIP;
        size_t done = 0;
        for (; done + STRIP <= shape.vectors; done += STRIP, strip += PANEL_STRIDE)
            standardise_run(&unaliased, row, done, STRIP, strip);
        standardise_run(&unaliased, row, done, shape.vectors % STRIP, strip);
    }
}

static void pack_rows(const Standardiser *standardiser, const TermPanel *panel)
{
    double standard[PANEL_DEPTH];
    for (size_t vector = 0; vector < panel->vectors; vector++) {
        const double *row = matrix_row(standardiser->values, vector);
        standardise_run(standardiser, row, panel->first_term, panel->terms, standard);
        double *lane = panel->values + vector / STRIP * PANEL_STRIDE + vector % STRIP;
        for (size_t term = 0; term < panel->terms; term++)
            lane[term * STRIP] = standard[term];
    }
}

// Each sum has a lane to itself, so the width of the tile cannot change it.
ALWAYS_INLINE void product_tile(const double *a, const double *b, size_t parts, size_t terms,
                                Matrix sums)
{
    Doubles tile[PRODUCT_TILE_ROWS][PRODUCT_TILE_PARTS];
#pragma GCC unroll 8
    for (size_t i = 0; i < PRODUCT_TILE_ROWS; i++)
        for (size_t j = 0; j < parts; j++) {
            tile[i][j] = doubles_all(0);
            __builtin_prefetch(matrix_row(sums, i) + j * DOUBLE_LANES, 1);
        }
    for (size_t term = 0; term < terms; term++, a += STRIP, b += STRIP) {
#pragma GCC unroll 8
        for (size_t i = 0; i < PRODUCT_TILE_ROWS; i++)
            for (size_t j = 0; j < parts; j++)
                tile[i][j] += a[i] * load(b + j / STRIP_PARTS * PANEL_STRIDE +
                                          j % STRIP_PARTS * DOUBLE_LANES);
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < PRODUCT_TILE_ROWS; i++)
        for (size_t j = 0; j < parts; j++)
            *(Doubles *)(matrix_row(sums, i) + j * DOUBLE_LANES) += tile[i][j];
}

// These strips stay in the first cache while the others stream past them.
ALWAYS_INLINE void product_column(const TermPanel *panel, size_t strip, size_t strips, Matrix sums)
{
    for (size_t i = 0; i < MIN(panel->vectors, (strip + strips) * STRIP); i += PRODUCT_TILE_ROWS)
        product_tile(
            panel->values + i / STRIP * PANEL_STRIDE + i % STRIP,
            panel->values + strip * PANEL_STRIDE, strips * STRIP_PARTS, panel->terms,
            (Matrix){matrix_row(sums, i) + strip * STRIP, PRODUCT_TILE_ROWS, sums.columns});
}

static void add_products(const TermPanel *panel, Matrix sums)
{
    size_t strips = padded_length(panel->vectors) / STRIP;
    size_t strip = 0;
    for (; strip < strips % PRODUCT_TILE_STRIPS; strip++)
        product_column(panel, strip, 1, sums);
    for (; strip < strips; strip += PRODUCT_TILE_STRIPS)
        product_column(panel, strip, PRODUCT_TILE_STRIPS, sums);
}

const ProductKernels SIMD_NAME(product_kernels) = {
    standardise, dot_rows, add_rows, pack_features, pack_rows, add_products,
};
