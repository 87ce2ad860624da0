// A k-means run from its start to its end, with the history of every iteration.
// Rows, clusters and iterations count from 0 here, and from 1 wherever a person sees them.
#pragma once

#include "util/job.h"
#include "util/matrix.h"

#include <stdint.h>

typedef enum { RNG_MATLAB, RNG_NUMPY, RNG_PYTHON } RngKind;
typedef enum { INIT_RANDOM, INIT_KMEANS_PLUS_PLUS } InitKind;

// What is clustered: points as a Space makes them, whose squares neither overflow nor vanish.
// The memory is borrowed, and must outlive whatever is given it.
typedef struct {
    Matrix points;
    const int32_t *classes; // each row's class, negative for none; NULL without classes
    size_t class_count;
} Observations;

// A centre put somewhere by hand, just before an iteration assigns the rows. One g_malloc block.
typedef struct {
    size_t iteration;
    size_t cluster;
    size_t dimensions;
    double position[];
} CentreMove;

// The arrays may be NULL. They are never changed once set, so copies share them by reference.
typedef struct {
    size_t k;
    uint32_t seed;
    RngKind rng;
    InitKind init;
    GArray *initial_rows;    // k of size_t, instead of `init`
    GArray *initial_centres; // k x dimensions of double, instead of `init`
    double tolerance;        // stop below this summed L1 shift, or at a shift of zero
    size_t max_iterations;   // counted from the start or the latest jump; 0 for no limit
    size_t restarts;  // try this many seeds in turn and keep the run of the best; 0 and 1 mean one
    GPtrArray *moves; // of CentreMove, by iteration; the run does not end while one is pending
    bool best;        // on converging with no move pending, search once, jump, and converge again
    bool with_error;  // compute each iteration's error, which takes a pass over all rows
} KmeansOptions;

KmeansOptions kmeans_options_copy(const KmeansOptions *options);
void kmeans_options_clear(KmeansOptions *options);

// How an iteration came by the centres that it assigns to.
typedef enum { ARRIVAL_SEEDS, ARRIVAL_MEANS, ARRIVAL_BY_HAND, ARRIVAL_SEARCH } Arrival;

typedef struct {
    Arrival arrival;
    Matrix from;    // the centres that the rows were assigned to
    Matrix centres; // after the move
    size_t *sizes;
    uint32_t *class_counts; // k x classes; NULL without classes, or when that would be huge
    size_t moved;           // rows that changed cluster; all of them in the first iteration
    size_t reseeded;        // empty clusters whose centre went to a random row
    double purity;          // NaN without classes
    double sse;             // to `from`
    double error;           // to `from`; NaN unless asked for
    double shift;
} Iteration;

// The rows assigned to the final centres.
typedef struct {
    bool converged;
    Matrix centres;
    uint32_t *labels;
    size_t *sizes;
    double purity;
    double sse;
    double error;
    double sse_before_search; // NaN unless a search ran; equal to `sse` if it found no better
} RunResult;

// Reference-counted. One thread computes it, while any may read what is there so far.
typedef struct Run Run;

// Cheap, and cannot fail: all the work and every check is in run_compute.
Run *run_new(Observations observations, const KmeansOptions *options);
bool run_compute(Run *run, Job *job, GError **error);
Run *run_ref(Run *run);
void run_unref(Run *run);

const KmeansOptions *run_options(const Run *run);

// The iterations computed so far. Each stays valid and unchanged for the life of the run.
size_t run_length(const Run *run);
const Iteration *run_iteration(const Run *run, size_t index);

// The k rows that seeded it, once there is an iteration; NULL if it started from given centres.
const size_t *run_initial_rows(const Run *run);

// NULL until the run has ended.
const RunResult *run_result(const Run *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_unref)
