// DBSCAN (Ester, Kriegel, Sander and Xu, 1996).
//
// A core row has min_rows rows within eps, itself and the boundary included. Core rows within eps
// of each other share a cluster. Any other row joins its nearest core row within eps, or is noise.
// Of equally near core rows it takes the lower, by the first column in which they differ. A
// distance is the root of squared_distance.
#pragma once

#include "method/dbscan/density.h"

typedef enum { ROW_CORE, ROW_BORDER, ROW_NOISE } RowKind;

// Immutable and reference-counted. Only `waves` depends on the order of the rows.
typedef struct {
    size_t rows, min_rows;
    double eps;
    size_t k;           // 0 if every row is noise
    size_t core, noise; // how many rows are of those kinds
    // By row. Clusters are numbered from the largest, equal ones by their lowest core row as above,
    // and noise is k.
    uint32_t *labels;
    uint8_t *kinds; // by row: a RowKind
    // By row: the fewest steps of at most eps, along core rows, from its cluster's first core row.
    // A border row is one step past the core row that it joins, and noise has 0.
    uint32_t *waves;
    size_t *sizes; // by label, and so k + 1
} Dbscan;

// `eps` is finite and not negative. One density serves any number of them, each at a fraction of
// what it cost to make.
Dbscan *dbscan_new(const Density *density, double eps, Job *job, GError **error);
Dbscan *dbscan_ref(Dbscan *dbscan);
void dbscan_unref(Dbscan *dbscan);

// All that it takes to place new rows.
typedef struct {
    Matrix cores;           // the core rows, in any order; there may be none
    const uint32_t *labels; // of those
    size_t k;
    double eps;
} DbscanModel;

// Gives each of `points` the label of its nearest core row within eps, or k. The rows that made the
// model get the labels that they had.
bool dbscan_apply(DbscanModel model, Matrix points, uint32_t *labels, Job *job, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dbscan, dbscan_unref)
