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
} Grouping;

Grouping grouping_of_run(const Space *space, const Run *run);
Grouping grouping_of_labels(const Space *space, const uint32_t *labels, size_t k);
void grouping_clear(Grouping *grouping);

// For matrix_clear: each cluster's mean row in the file's units; NaN if it is empty.
Matrix grouping_profiles(const Grouping *grouping);

// For matrix_clear: rows in the file's units that become the centres when prepared.
Matrix grouping_file_centres(const Grouping *grouping);

// k x classes, for g_free. NULL without classes, or when that would be huge.
uint32_t *grouping_class_counts(const Grouping *grouping);

// NaN where there are no such counts.
double grouping_purity(const Grouping *grouping);

// The sums of the squared and of the plain distances from each row to its centre.
void grouping_measure(const Grouping *grouping, double *sse, double *error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grouping, grouping_clear)
