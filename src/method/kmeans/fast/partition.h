// The rows, divided among centres, and the figures that they give.
//
// Few rows are measured again when the centres move. A row's slack is how much nearer its centre is
// than any other. No row loses more slack than the two longest moves together, so a row with some
// left cannot have changed cluster (after Hamerly, "Making k-means even faster", 2010).
#pragma once

#include "method/kmeans/fast/cluster_sums.h"
#include "method/nearest/integer_filter.h"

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

// Takes 8 bytes a row.
typedef struct {
    Observations observations;
    Repeats repeats; // if it has `counts`, the points are its distinct rows
    Matrix points;
    size_t capacity; // the most centres it takes: somewhat more than k, for the search
    Matrix centres;  // a copy of those that the labels are for
    uint32_t *labels;
    float *slack;
    size_t moved; // rows, by the last assignment
    ClusterSums sums;
    FloatFilter filter;
    IntegerFilter *wide; // measures in its place; NULL unless the data is wide
    size_t block_rows, share_rows;
} Partition;

// For about as many centres as these, and of their magnitude. If it `may_merge` equal rows, its
// figures are still those of all the rows. Clear it even if this fails.
bool partition_init(Partition *partition, Observations observations, bool may_merge, Matrix centres,
                    GError **error);
void partition_clear(Partition *partition);

// Makes it as new: the next assignment moves every row.
void partition_reset(Partition *partition);

// Gives each row to its nearest centre. Where the data is not wide, the caller may have found those
// as `known`; else that is NULL. After a cancellation, only reset and clear are valid.
bool partition_assign(Partition *partition, Matrix centres, const uint32_t *known, const Job *job,
                      GError **error);

// These describe the last assignment. Sizes and counts are released with g_free.
size_t *partition_sizes(const Partition *partition);
uint32_t *partition_class_counts(const Partition *partition); // NULL unless they fit
double partition_purity(const Partition *partition);
double partition_sse(const Partition *partition);
double partition_distance_sum(const Partition *partition); // takes a pass over all rows

// For memory_free: each row's cluster. Afterwards, only clear is valid.
uint32_t *partition_take_labels(Partition *partition);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Partition, partition_clear)
