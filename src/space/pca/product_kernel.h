// The matrix products of PCA. Every sum is taken in the same order on each instruction set.
#pragma once

#include "space/pca/eigen.h"
#include "space/standardise.h"
#include "util/simd.h"

// A panel holds up to PANEL_DEPTH terms of some long vectors, in strips of STRIP vectors: term t
// of vector v is at [v / STRIP * PANEL_STRIDE + t * STRIP + v % STRIP]. Three strips fit the first
// cache, and the odd stride spreads the strips over its sets.
enum { PANEL_DEPTH = 128, PANEL_STRIDE = (PANEL_DEPTH + 1) * STRIP };

typedef struct {
    double *values;
    size_t vectors;
    size_t first_term;
    size_t terms;
} TermPanel;

typedef struct {
    // The standard values of `rows`. Any further columns of `standard` are left alone.
    void (*standardise)(const Standardiser *standardiser, Matrix rows, Matrix standard);

    // dots[r][v] = row r . vector v, for a block of vectors. The rows are padded likewise.
    void (*dot_rows)(Matrix rows, Matrix vectors, double (*dots)[BLOCK_VECTORS]);

    // vector v += the sum over r of weights[r][v] * row r
    void (*add_rows)(Matrix rows, double (*weights)[BLOCK_VECTORS], Matrix vectors);

    // Fill a panel whose vectors are the features, or the rows, of the standard values.
    void (*pack_features)(const Standardiser *standardiser, const TermPanel *panel);
    void (*pack_rows)(const Standardiser *standardiser, const TermPanel *panel);

    // sums[i][j] += vector i . vector j, at least for every i <= j.
    void (*add_products)(const TermPanel *panel, Matrix sums);
} ProductKernels;

SIMD_DECLARE(ProductKernels, product_kernels);
