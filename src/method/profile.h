// What clusters are like, in the file's own units.
#pragma once

#include "method/clustering.h"
#include "space/space.h"

// For matrix_clear: each cluster's mean row; NaN if it is empty.
Matrix profile_means(const Space *space, const Clustering *clustering);

// For matrix_clear: rows that become the centres when prepared.
Matrix profile_centres(const Space *space, const Clustering *clustering);

// For g_free: the features, those whose `means` part the clusters most first.
size_t *profile_rank_features(const Space *space, const Clustering *clustering, Matrix means);
