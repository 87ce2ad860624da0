// The rows, divided among centres: the bounds and the sums kept in step, and the figures they give.
#pragma once

#include "method/kmeans/fast/cluster_sums.h"
#include "util/matrix.h"

#include <stdint.h>

// Rows that repeat, as the colours of a photograph do. Equal rows go to the same centre, so k-means
// can take each once, with its count as a weight, and still reach the same answer.

typedef struct {
    Matrix distinct;
    uint32_t *counts; // of each distinct row
    size_t rows;
    uint32_t *keys;  // of each row
    uint32_t *table; // with an entry for every key
} Repeats;

// It looks only among many rows of up to three whole numbers from 0 to 255, where that takes a pass
// and no hashing. It leaves zeros if too few repeat or there is not the memory.
void repeats_find(Repeats *repeats, Matrix points);
void repeats_clear(Repeats *repeats);

// For memory_free: a label for each row, from those of the distinct rows. It can be called once.
uint32_t *repeats_take_labels(Repeats *repeats, const uint32_t *labels);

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

// The same, where the caller has found each row's nearest centre. The data must not be wide.
void partition_set_labels(Partition *partition, Matrix centres, const uint32_t *labels);

// These describe the last assignment. Sizes and counts are released with g_free.
size_t *partition_sizes(const Partition *partition);
uint32_t *partition_class_counts(const Partition *partition); // NULL unless they fit
double partition_purity(const Partition *partition);
double partition_sse(const Partition *partition);
double partition_distance_sum(const Partition *partition); // takes a pass over all rows

// For memory_free: each row's cluster. Afterwards, only clear is valid.
uint32_t *partition_take_labels(Partition *partition);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Partition, partition_clear)
