// Which clusters of two clusterings of the same rows are alike, by the rows that they share.
#pragma once

#include "method/clustering.h"

// Gives each cluster a number, from 0, so that it has the number of its like in an earlier
// clustering. The pairs that share the most of their rows (by Jaccard's index) are matched first,
// and a cluster that is left over takes the lowest number that is free. `numbers[i]` are those of
// `earlier[i]`, or NULL for its own. The result is for g_free.
size_t *overlap_number(const Clustering *clustering, const Clustering *const *earlier,
                       size_t *const *numbers, size_t count, size_t rows);
