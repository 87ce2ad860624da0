// Rousseeuw's silhouette. A row's is (b - a) / max(a, b), where a is its mean distance to the rest
// of its cluster, and b its mean distance to the nearest other cluster; alone, it scores 0.
// Distances are in all the features, and noise is left out.
#pragma once

#include "method/clustering.h"
#include "space/space.h"

// Whether there are two clusters or more, and not one for each row.
bool clusters_can_be_scored(const size_t *sizes, size_t k);

// Sets the mean over rows for several clusterings of one space, for the price of one: `*rows`
// squared distances. That is first the most rows to use, and then how many were; fewer than all
// are a seeded sample. A mean is NaN unless the clusters can be scored.
bool silhouette_measure(double *means, size_t *rows, const Space *space,
                        const Clustering *const *clusterings, size_t count, Job *job,
                        GError **error);

typedef struct {
    double *values;        // each row's; NaN for noise, and wherever the mean is not defined
    double *cluster_means; // NaN for an empty cluster
    double mean;
    size_t compared_rows; // how many rows each was measured against
    bool exact;           // those are all but the noise, and not a seeded sample of each cluster
} RowSilhouettes;

// Exact up to about 30,000 rows of 8 features. Beyond, the work stays about the same.
// A failure leaves nothing to clear.
bool row_silhouettes_measure(RowSilhouettes *silhouettes, const Space *space,
                             const Clustering *clustering, Job *job, GError **error);
void row_silhouettes_clear(RowSilhouettes *silhouettes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RowSilhouettes, row_silhouettes_clear)
