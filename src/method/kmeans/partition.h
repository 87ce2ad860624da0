// The rows, divided among centres: the bounds and the sums kept in step, and the figures they give.
#pragma once

#include "method/kmeans/cluster_sums.h"
#include "method/kmeans/repeats.h"

typedef struct {
    Observations observations;
    size_t capacity; // the most centres it takes: somewhat more than k, for the search
    Repeats repeats; // if it has `counts`, the bounds and the sums are of its distinct rows
    Bounds bounds;
    ClusterSums sums;
} Partition;

// For about as many centres as these, and of their magnitude.
bool partition_init(Partition *partition, Observations observations, Matrix centres,
                    GError **error);

// The same, but it may take equal rows together. Its figures are still those of all the rows.
bool partition_init_merged(Partition *partition, Observations observations, Matrix centres,
                           GError **error);
void partition_clear(Partition *partition);

// Makes it as new: the next assignment moves every row.
void partition_reset(Partition *partition);

// Gives each row to its nearest centre. After a cancellation, only reset and clear are valid.
bool partition_assign(Partition *partition, Matrix centres, const Job *job, GError **error);

// These describe the last assignment. Sizes and counts are released with g_free.
size_t *partition_sizes(const Partition *partition);
uint32_t *partition_class_counts(const Partition *partition); // NULL unless they fit
double partition_purity(const Partition *partition);
double partition_sse(const Partition *partition);
double partition_distance_sum(const Partition *partition); // takes a pass over all rows

// For memory_free: each row's cluster. Afterwards, only clear is valid.
uint32_t *partition_take_labels(Partition *partition);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Partition, partition_clear)
