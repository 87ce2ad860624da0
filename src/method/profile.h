// What clusters are like, in the file's own units.
#pragma once

#include "method/clustering.h"
#include "space/space.h"

// For matrix_clear: each cluster's mean row; NaN if it is empty.
Matrix profile_means(const Space *space, const Clustering *clustering);

// For matrix_clear: rows that become the centres when prepared.
Matrix profile_centres(const Space *space, const Clustering *clustering);

// For matrix_clear: how far each of those `means` is from the feature's own, in its standard
// deviations, which are those of its logs on a log scale; 0 for a constant feature or an empty
// cluster. It compares the two means that users read, so no word or colour contradicts them.
Matrix profile_contrasts(const Space *space, Matrix means);

// For g_free: the features, those whose `means` part the clusters most first.
size_t *profile_rank_features(const Space *space, const Clustering *clustering, Matrix means);

// Fills in up to `most` features that set a cluster apart, the strongest first, and gives their
// number. A contrast below a quarter does not count, so an average cluster may have none.
size_t profile_traits(Matrix contrasts, size_t cluster, size_t *features, size_t most);
