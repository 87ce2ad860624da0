// Keeps each row's nearest centre up to date as the centres move, measuring few rows again.
//
// A row's slack is how much nearer its centre is than any other. When the centres move, no row
// loses more slack than the two longest moves together, so a row with some left cannot have changed
// cluster (after Hamerly, "Making k-means even faster", 2010).
#pragma once

#include "method/nearest/integer_filter.h"
#include "util/job.h"

#define NO_CLUSTER UINT32_MAX

typedef struct {
    uint32_t row;
    uint32_t former; // its cluster until now
} Change;

enum { MOST_ROW_SHARES = 32 };

// A listener is told of changes while their rows are still in the cache. The rows are split into
// shares, in the same way for any number of threads. One thread reports a share's changes, in
// order.
typedef struct {
    void (*on_changes)(void *context, size_t share, const Change *changes, size_t count,
                       const uint32_t *labels);
    void *context;
    bool wants_all; // of every row, as if it had just come from NO_CLUSTER
} Listener;

// Takes 8 bytes a row.
typedef struct {
    Matrix points;
    const uint32_t *weights; // how many rows each point stands for; NULL for one each
    Matrix centres;          // a copy of those that the labels are for
    uint32_t *labels;
    float *slack;
    FloatFilter filter;
    IntegerFilter *wide; // measures in its place; NULL unless the data is wide
    size_t block_rows;
    size_t share_rows;
    size_t moved; // by the last update
} Bounds;

// For up to `capacity` centres, about as many and as large as these.
bool bounds_init(Bounds *bounds, Matrix points, Matrix centres, size_t capacity, GError **error);
void bounds_clear(Bounds *bounds);

// Puts every row in NO_CLUSTER.
void bounds_reset(Bounds *bounds);

// Leaves in `labels` what assign_nearest would, unless the job is cancelled. If that is `known`
// already, no row is measured, and none has any slack.
void bounds_update(Bounds *bounds, Matrix centres, const uint32_t *known, Listener listener,
                   const Job *job);
