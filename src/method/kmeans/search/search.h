// The search for centres that are better than those of a local minimum.
#pragma once

#include "method/kmeans/fast/partition.h"
#include "util/matrix.h"

// Whether one sse is below another by more than rounding could explain.
static inline bool sse_is_lower(double sse, double other)
{
    return sse < other * (1 - 1e-10);
}

// The partition must hold the rows of `centres`, and is left holding others. If the search does
// better it rewrites them, each numbered as the old cluster that it is most like.
// Its effort is counted, never timed, so the answer depends on the data and the seed alone.
bool search_centres(Partition *partition, Matrix centres, uint32_t seed, bool brief, bool *improved,
                    Job *job, GError **error);

// How hard the search tries. It counts iterations and never reads a clock, so that its answer is
// the same on every machine.

// All in iterations.
typedef struct {
    double allowed;
    double spent;
    double lookup_cost; // of measuring one point against every centre without the vector kernel
} Effort;

Effort effort_for(Matrix points, size_t k);

// The two halves of a breath, after Fritzke's "Breathing k-means" (2020): add centres where they
// would help most and, once all have settled, remove those that help least.

// For both, `centres` are the means of the partition's clusters.

// Splits the `count` clusters that gain most by it. `centres` must have room for them, and have at
// least `count` rows already. Takes a few passes over the rows.
void breathe_in(const Partition *partition, Matrix *centres, size_t count, GRand *random);

// Merges the cheapest pairs of clusters until `k` are left. Takes time in proportion to k squared.
void breathe_out(const Partition *partition, Matrix *centres, size_t k, const Job *job);

// Hartigan's moves: a row changes cluster whenever that lowers the sse once both means have
// followed it. They get out of minima that Lloyd's algorithm stops in, mostly in small clusters.

// `centres` are the means of the partition's clusters, and become the means after the moves. The
// partition is not changed. Returns how many passes it took, of every row against every centre.
size_t hartigan_refine(const Partition *partition, Matrix centres, size_t most_passes,
                       const Job *job);
