// Each cluster's size, mean, sse and classes, kept up to date from the rows that change cluster.
//
// Sums are of offsets from an anchor inside the cluster, so data far from zero loses no digits.
// A cluster is summed afresh when what has passed through its sums dwarfs what is left in them.
// The order of every sum depends on the data alone, not on threads or the instruction set.
#pragma once

#include "kmeans/run.h"
#include "kmeans/tracker.h"

// The columns of a cluster's totals. The offsets, one a dimension, are followed by class counts.
enum { TOTAL_SIZE, TOTAL_SQUARES, TOTAL_TRAFFIC, TOTAL_OFFSETS };

typedef struct {
    Observations observations;
    Matrix anchors;
    Matrix totals;
    Matrix parts[MOST_HANDS]; // what each hand of rows adds to the totals; made when first needed
    bool heard[MOST_HANDS];   // whether it has anything, in this update
    bool counted;             // false until the first update after a reset
} Tally;

// For up to `capacity` clusters, all empty.
void tally_init(Tally *tally, Observations observations, size_t capacity);
void tally_clear(Tally *tally);

// Forgets the sums and their rounding errors. The next update counts every row.
void tally_reset(Tally *tally);

// These two go round an update of the tracker to `centres`.
Listener tally_listen(Tally *tally, Matrix centres);
void tally_finish(Tally *tally, const uint32_t *labels);

size_t tally_size(const Tally *tally, size_t cluster);

// The cluster must not be empty. The mean of equal rows is exactly that row.
void tally_mean(const Tally *tally, size_t cluster, double *mean);

// The sum of squared distances from each row to its cluster's row of `centres`.
double tally_sse(const Tally *tally, Matrix centres);

// Fills k x classes `counts`.
void tally_class_counts(const Tally *tally, size_t k, uint32_t *counts);
