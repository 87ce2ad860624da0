// Whether clusters survive resampling (Hennig, 2007). The rows are resampled and clustered again,
// and each cluster is compared with its best match there.
#pragma once

#include "method/method.h"

// Hennig's marks: from the first a cluster is stable, and up to the second it has dissolved.
#define STABLE_JACCARD 0.75
#define DISSOLVED_JACCARD 0.5

typedef struct {
    // Each cluster's mean of rows in both / rows in either. NaN if no resample held a row of it.
    double *jaccards;
    size_t resamples; // 0 where it cannot be told: no clusters, or a given eps and too many rows
    size_t rows;      // that they were drawn from: all, or a seeded sample
} Stability;

// `clustering` is what the recipe's method made of the space. The effort is counted, and stops
// growing at 5,000 rows. A failure leaves nothing to clear.
bool stability_measure(Stability *stability, Space *space, const Clustering *clustering,
                       const Recipe *recipe, Job *job, GError **error);
void stability_clear(Stability *stability);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stability, stability_clear)
