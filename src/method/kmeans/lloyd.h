// The two halves of an iteration. Each fails only if the job is cancelled.
#pragma once

#include "method/kmeans/fast/partition.h"
#include "method/kmeans/kmeans.h"

bool lloyd_assign(Partition *partition, Matrix centres, const Job *job, GError **error);

// The rows are assigned to the iteration's `from`. Fills in its `centres`, `reseeded` and `shift`.
// `random` chooses rows for the centres of empty clusters; without it they stay where they are.
bool lloyd_move(const Partition *partition, Iteration *iteration, GRand *random, const Job *job,
                GError **error);
