// How unequal the sizes of clusters are, kept up to date as they merge.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    size_t rows, clusters;
    size_t smallest;    // size
    uint32_t *at_least; // by size: how many clusters are so large or larger
    uint64_t minima;    // the sum, over all pairs of clusters, of the smaller size
} Gini;

// Each row is a cluster.
Gini gini_new(size_t rows);
void gini_clear(Gini *gini);

// Merges two clusters of these sizes, in time that grows with the smaller.
void gini_merge(Gini *gini, size_t one, size_t other);

// The sum of all pairs' differences in size, over (clusters - 1) x rows. From 0, for equal sizes,
// to nearly 1. It needs two clusters.
double gini_index(const Gini *gini);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gini, gini_clear)
