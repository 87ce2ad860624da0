// The distance between every two clusters, for complete and average linkage. A merge then costs
// one pass over the clusters, however many rows they hold.
#pragma once

#include "method/tree/forest.h"

typedef struct Pairwise Pairwise;

// Measures every pair of rows once, on all threads, and keeps 8 bytes for each pair of clusters.
Pairwise *pairwise_new(const Forest *forest, Job *job, GError **error);
void pairwise_free(Pairwise *pairwise);

// Follows forest_join, which merged `link` into the seat `kept`.
void pairwise_join(Pairwise *pairwise, Link link, uint32_t kept);

// The best link from the cluster in `seat` to an older one, or NO_LINK.
Link pairwise_nearest(const Pairwise *pairwise, uint32_t seat);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pairwise, pairwise_free)
