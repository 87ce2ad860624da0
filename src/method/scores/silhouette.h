// Rousseeuw's silhouette: the mean over rows of (b - a) / max(a, b), where a is a row's mean
// distance to the rest of its cluster, and b its mean distance to the nearest other cluster.
#pragma once

#include "method/scores/scores.h"

typedef struct {
    const uint32_t *labels;
    size_t k;
    Scores *scores; // receives `silhouette` and `silhouette_rows`
} Labelling;

// Scores several clusterings of the same points for the price of one: min(rows, limit) squared
// distances.
bool silhouette_measure(Matrix points, const Labelling *labellings, size_t count, size_t limit,
                        Job *job, GError **error);
