// Rows in clusters, from k-means or from a tree's cut, as the reports and CSV files need them.
#pragma once

#include "recipe/recipe.h"

typedef struct {
    const Space *space;
    size_t k;
    const uint32_t *labels; // borrowed
    size_t *sizes;
    Matrix centres; // as points
    bool settled;   // each centre is the mean of its rows
} Clustering;

Clustering clustering_of_run(const Space *space, const Run *run);
Clustering clustering_of_labels(const Space *space, const uint32_t *labels, size_t k);
void clustering_clear(Clustering *clustering);

// k x features, for g_free: each cluster's mean row in the file's units; NaN if it is empty.
double *clustering_profiles(const Clustering *clustering);

// k x features, for g_free: rows in the file's units that become the centres when prepared.
double *clustering_file_centres(const Clustering *clustering);

// k x classes, for g_free. NULL without classes, or when that would be huge.
uint32_t *clustering_class_counts(const Clustering *clustering);

// NaN where there are no such counts.
double clustering_purity(const Clustering *clustering);

// The sums of the squared and of the plain distances from each row to its centre.
void clustering_measure(const Clustering *clustering, double *sse, double *error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clustering, clustering_clear)
