// A k-means run from its start to its end, with the history of every iteration.
#pragma once

#include "method/clustering.h"
#include "method/options.h"

// How an iteration came by the centres that it assigns to.
typedef enum { ARRIVAL_SEEDS, ARRIVAL_MEANS, ARRIVAL_BY_HAND, ARRIVAL_SEARCH } Arrival;

// As in JSON.
static inline const char *arrival_name(Arrival arrival)
{
    static const char *const names[] = {"seeds", "means", "move", "search"};
    return names[arrival];
}

typedef struct {
    Arrival arrival;
    Matrix from;    // the centres that the rows were assigned to
    Matrix centres; // after the move
    size_t *sizes;
    uint32_t *class_counts; // k x classes; NULL unless class_counts_fit
    size_t moved;           // rows that changed cluster; all of them in the first iteration
    size_t reseeded;        // empty clusters whose centre went to a random row
    double purity;          // NaN without classes
    double sse;             // to `from`
    double distance_sum;    // to `from`; NaN unless asked for
    double shift;
} Iteration;

// One thread computes it, while any may read what is there so far.
typedef struct Run Run;

// Cheap, and cannot fail: all the work and every check is in run_compute. The start is not a tree
// or a file, which start_resolve turns into centres.
Run *run_new(Observations observations, const MethodOptions *options);
bool run_compute(Run *run, Job *job, GError **error);
void run_free(Run *run);

const MethodOptions *run_options(const Run *run);

// The iterations computed so far. Each stays valid and unchanged for the life of the run.
size_t run_length(const Run *run);
const Iteration *run_iteration(const Run *run, size_t index);

// The k rows that seeded it, once there is an iteration; NULL if it started from given centres.
const size_t *run_initial_rows(const Run *run);

// The rows assigned to the final centres; NULL until the run has ended.
Clustering *run_result(const Run *run);

// Once it has ended: NaN unless a search ran, and the result's own if that found no better.
double run_sse_before_search(const Run *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)
