// Each cluster's most typical rows and its outliers, by their distance from its mean in all the
// features.
#pragma once

#include "method/clustering.h"
#include "space/space.h"

enum { MOST_EXEMPLARS = 10 };

// Of equally distant rows, the earlier comes first.
typedef struct {
    size_t count;
    size_t rows[MOST_EXEMPLARS]; // of the dataset
    double distances[MOST_EXEMPLARS];
} RowList;

typedef struct {
    RowList typical;      // the nearest first; never an outlier
    RowList outliers;     // the farthest first
    size_t outlier_count; // listed or not: rows more than 3 deviations beyond the mean distance
    double sse_share;     // its part of the sum of squares; NaN if that is 0
} Exemplars;

// Fills one for each cluster, in three passes over the rows.
bool exemplars_find(Exemplars *exemplars, const Space *space, const Clustering *clustering,
                    Job *job, GError **error);
