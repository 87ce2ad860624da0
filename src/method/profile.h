// What clusters are like, in the file's own units.
#pragma once

#include "method/clustering.h"
#include "space/space.h"

// For matrix_clear: each cluster's means of what was measured, and not filled in; NaN if nothing
// was.
Matrix profile_means(const Space *space, const Clustering *clustering);

// For matrix_clear: the same for every feature of the table, clustered or not. After the k clusters
// come these two lines.
enum { PROFILE_LEFT_OUT, PROFILE_ALL_CLUSTERED, PROFILE_MORE_LINES };
Matrix profile_table_means(const Dataset *dataset, const Clustering *clustering);

// For matrix_clear: the first `lines` of those, for the dataset's own features.
Matrix profile_of_features(const Dataset *dataset, Matrix table_means, size_t lines);

// For matrix_clear: rows that become the centres when prepared.
Matrix profile_centres(const Space *space, const Clustering *clustering);

// For matrix_clear: how far each of those `means` is from the feature's own, in its standard
// deviations, which are those of its logs on a log scale; 0 for a constant feature or an empty
// cluster. It compares the two means that users read, so no word or colour contradicts them.
Matrix profile_contrasts(const Space *space, Matrix means);

// For g_free: the features, those whose `means` part the clusters most first.
size_t *profile_rank_features(const Space *space, const Clustering *clustering, Matrix means);

// How many features are given as setting a cluster apart.
enum { MOST_TRAITS = 4, MOST_MARKERS = 10 };

typedef struct {
    size_t count;
    size_t features[MOST_MARKERS]; // the strongest first
} Traits;

// For g_free: each cluster's own markers, which are well higher in it than in any other.
Traits *profile_markers(Matrix contrasts);

// Up to MOST_TRAITS features that set a cluster apart, on either side. A contrast below a quarter
// does not count, so an average cluster may have none.
Traits profile_traits(Matrix contrasts, size_t cluster);
