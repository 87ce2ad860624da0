// Follows DBSCAN's clusters through every eps at once.
#pragma once

#include "method/dbscan/density.h"

// What holds for every eps from `low` to just under `high`, which may be infinite.
typedef struct {
    double low, high;
    double share; // of the rows, that are core rows of living clusters
    double score; // from 0 to 1
} EpsRange;

typedef void EpsListener(void *context, EpsRange range);

// A cluster lives from the eps at which it has min_rows distinct core rows, or is made of two
// others, to the eps at which it meets another. An eps scores the sum, over the clusters alive, of
//
//     share of the rows that it holds  x  share that it never holds  x  (1 - (birth / death)^2)
//
// The ranges come in rising order. The density has at least min_rows rows.
bool score_every_eps(const Density *density, EpsListener *listener, void *context, Job *job,
                     GError **error);
