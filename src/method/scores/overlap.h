// Which clusters of two clusterings of the same rows are alike, by the rows that they share.
#pragma once

#include "method/clustering.h"

typedef struct {
    size_t group, other;
    size_t rows; // that are in both
} Overlap;

// An Overlap for each pair of groups that share a row, by rising `group`: a table of all pairs could
// be huge. Every label is below `groups`. Rows whose other label is not below `other_groups` are
// left out.
GArray *contingency_table(const uint32_t *labels, size_t groups, const uint32_t *others,
                          size_t other_groups, size_t rows);

// The rows in both of two groups, as a share of those in either.
static inline double jaccard(size_t shared, size_t size, size_t other_size)
{
    return (double)shared / (double)(size + other_size - shared);
}

// Gives each cluster a number, from 0, so that it has the number of its like in an earlier
// clustering. The pairs that share the most of their rows (by Jaccard's index) are matched first,
// and a cluster that is left over takes the lowest number that is free. `numbers[i]` are those of
// `earlier[i]`, or NULL for its own. The result is for g_free.
size_t *overlap_number(const Clustering *clustering, const Clustering *const *earlier,
                       size_t *const *numbers, size_t count, size_t rows);
