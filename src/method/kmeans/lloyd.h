// One iteration of k-means (Lloyd's algorithm): assign the rows, then move the centres.
#pragma once

#include "method/kmeans/partition.h"

// Takes the iteration's `from`, and fills in its `centres`, `moved`, `reseeded` and `shift`.
// `random` chooses rows for the centres of empty clusters; without it they stay where they are.
// Fails only if the job is cancelled.
bool lloyd_iterate(Partition *partition, Iteration *iteration, GRand *random, const Job *job,
                   GError **error);

bool lloyd_has_converged(const Iteration *iteration, double tolerance);
