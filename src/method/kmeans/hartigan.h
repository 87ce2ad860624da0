// Hartigan's moves: a row changes cluster whenever that lowers the sse once both means have
// followed it. They get out of minima that Lloyd's algorithm stops in, mostly in small clusters.
#pragma once

#include "method/kmeans/partition.h"

// `centres` are the means of the partition's clusters, and become the means after the moves. The
// partition is not changed. Returns how many passes it took, of every row against every centre.
size_t hartigan_refine(const Partition *partition, Matrix centres, size_t most_passes,
                       const Job *job);
