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

enum { MOST_HANDS = 32 };

// Is told of changes while their rows are still in the cache. The rows are split into hands, the
// same for any number of threads, and one thread tells of a hand's changes in their order.
typedef struct {
    void (*hear)(void *context, size_t hand, const Change *changes, size_t count,
                 const uint32_t *labels);
    void *context;
    bool wants_all; // of every row, as if it had just come from NO_CLUSTER
} Listener;

// Takes 8 bytes a row.
typedef struct {
    Matrix points;
    Matrix centres; // a copy of those that the labels are for
    uint32_t *labels;
    float *slack;
    Sketch sketch;
    size_t block_rows;
    size_t hand_rows;
    size_t moved; // by the last update
} Tracker;

// For up to `capacity` centres, about as many and as large as these.
bool tracker_init(Tracker *tracker, Matrix points, Matrix centres, size_t capacity, GError **error);
void tracker_clear(Tracker *tracker);

// Puts every row in NO_CLUSTER.
void tracker_reset(Tracker *tracker);

// Leaves in `labels` what assign_nearest would, unless the job is cancelled.
void tracker_update(Tracker *tracker, Matrix centres, Listener listener, const Job *job);
