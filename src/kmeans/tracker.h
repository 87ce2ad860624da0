// Keeps each row's nearest centre up to date as the centres move, measuring few rows again.
//
// A row's slack is how much nearer its centre is than any other. When the centres move, no row
// loses more slack than the two longest moves together, so a row with some left cannot have changed
// cluster (after Hamerly, "Making k-means even faster", 2010).
#pragma once

#include "kmeans/sketch.h"
#include "util/job.h"

#define NO_CLUSTER UINT32_MAX

typedef struct {
    uint32_t row;
    uint32_t former; // its cluster until now
} Change;

// Takes 16 bytes a row.
typedef struct {
    Matrix points;
    Matrix centres; // a copy of those that the labels are for
    uint32_t *labels;
    float *slack;
    Sketch sketch;

    // What the last update changed. A block's changes start at the index of its first row.
    size_t block_rows;
    size_t block_count;
    size_t hand_blocks; // threads are dealt this many at a time, in turn
    Change *changes;
    uint32_t *change_counts;
    size_t moved;
    bool was_reset; // just before it, so that every row came from NO_CLUSTER
} Tracker;

// For up to `capacity` centres, about as many and as large as these.
bool tracker_init(Tracker *tracker, Matrix points, Matrix centres, size_t capacity, GError **error);
void tracker_clear(Tracker *tracker);

// Puts every row in NO_CLUSTER.
void tracker_reset(Tracker *tracker);

// Leaves in `labels` what assign_nearest would, unless the job is cancelled.
void tracker_update(Tracker *tracker, Matrix centres, const Job *job);

// Rewrites the list of changes as if every row had just come from NO_CLUSTER.
void tracker_list_all(Tracker *tracker);
