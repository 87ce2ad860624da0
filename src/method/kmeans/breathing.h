// The two halves of a breath, after Fritzke's "Breathing k-means" (2020): add centres where they
// would help most and, once all have settled, remove those that help least.
#pragma once

#include "method/kmeans/partition.h"

// For both, `centres` are the means of the partition's clusters.

// Splits the `count` clusters that gain most by it. `centres` must have room for them, and have at
// least `count` rows already. Takes a few passes over the rows.
void breathe_in(const Partition *partition, Matrix *centres, size_t count, GRand *random);

// Merges the cheapest pairs of clusters until `k` are left. Takes time in proportion to k squared.
void breathe_out(const Partition *partition, Matrix *centres, size_t k, const Job *job);
