// Bottom-up clustering. Nodes 0 to rows - 1 are the rows, and merge i makes node rows + i.
#pragma once

#include "util/job.h"
#include "util/matrix.h"

#include <stdint.h>

typedef enum {
    LINKAGE_CENTROID,
    LINKAGE_MEDIAN,
    LINKAGE_WARD,
    LINKAGE_SINGLE,
    LINKAGE_COMPLETE,
    LINKAGE_AVERAGE,
} Linkage;

// By Linkage, and NULL-terminated.
extern const char *const linkage_names[];

// A row of SciPy's linkage matrix.
typedef struct {
    uint32_t left; // the lower node number
    uint32_t right;
    double height;
    uint32_t size;
} Merge;

// Immutable and reference-counted.
typedef struct {
    Linkage linkage;
    size_t rows;
    Merge *merges; // rows - 1
} Tree;

Tree *tree_build(Matrix points, Linkage linkage, Job *job, GError **error);
Tree *tree_ref(Tree *tree);
void tree_unref(Tree *tree);

// Undoes the last k - 1 merges (1 <= k <= rows), and gives each row its cluster.
void tree_cut(const Tree *tree, size_t k, uint32_t *labels);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, tree_unref)
