// Whether the rows thin out between clusters. Where a border cuts through one cloud, they do not.
//
// The rows of two neighbouring clusters are projected on the line between their means, and counted
// around each mean and around the midpoint. The dip is how far the midpoint's count falls short of
// the smaller of the other two, in standard deviations of chance.
#pragma once

#include "method/clustering.h"
#include "space/space.h"

// With more clusters than this, the borders are not looked at.
enum { BORDERS_MOST_CLUSTERS = 1000 };

// A dip of more than this is unlikely to be luck.
#define LIKELY_DIP 2.0

// Stray rows, too few to count on, may be clusters of their own if nothing lies near their borders.
// Those borders have no part in the first two figures.
typedef struct {
    double least_dip;     // over all neighbours; NaN if there is no pair to look at
    double fullest_share; // the highest ratio of the midpoint's count to that smaller one
    size_t groups;        // that are left once clusters with no dip between them are joined
    size_t likely_groups; // the same, joining all but those with a likely dip
} Borders;

// From `count` listed rows, in all the features. Costs rows x features x k.
Borders borders_measure(const Space *space, const Clustering *clustering, const uint32_t *rows,
                        size_t count, Job *job);
