// What a method is told. Each reads the fields that its row of the method table names.
#pragma once

#include "method/mixture/mixture.h"
#include "method/tree/tree.h"

typedef enum { RNG_MATLAB, RNG_NUMPY, RNG_PYTHON } RngKind;

// In the order of --init's choices, as far as they go.
typedef enum {
    START_RANDOM,
    START_PLUS_PLUS,
    START_TREE, // the means of a tree's cut
    START_FILE, // the centres in a file, in the data's own units
    START_ROWS,
    START_CENTRES,
} StartKind;

// Where the first centres are.
typedef struct {
    StartKind kind;
    const char *path; // of START_FILE
    GArray *values;   // START_ROWS: k of size_t. START_CENTRES: k x dimensions of double
    // May go with START_ROWS, borrowed: the rows as typed, with commas between, if any is a name.
    // Then `values` only counts them.
    const char *names;
    // May go with START_CENTRES, borrowed: each row's cluster, for a method in which that need not
    // be the nearest centre's.
    const uint32_t *labels;
} Start;

// A centre put somewhere by hand, just before an iteration assigns the rows. One g_malloc block.
typedef struct {
    size_t iteration;
    size_t cluster;
    size_t dimensions;
    double position[];
} CentreMove;

enum { MOST_MIN_ROWS = 10000 }; // time grows in proportion to it

// The arrays may be NULL. They are never changed once set, so copies share them by reference.
typedef struct {
    size_t k; // 0 leaves a tree uncut, or is for a task to choose

    Start start;
    uint32_t seed;
    RngKind rng;
    size_t restarts; // try this many seeds in turn and keep the run of the best; 0 and 1 mean one

    double tolerance;      // stop at a smaller change, or at none; NaN for the method's own
    size_t max_iterations; // counted from the start or the latest jump; 0 for no limit
    GPtrArray *moves;      // of CentreMove, by iteration; the run does not end while one is pending
    bool best;             // on converging with no move pending, search, jump, and converge again
    bool brief;            // that search mends only the large faults, in a small part of the time
    bool among_trials;     // it is one of many runs, which are compared with each other
    bool with_distance_sums; // of each iteration, which takes a pass over all rows

    Linkage linkage;
    double height; // where a tree is cut if k is 0; NaN leaves it uncut
    bool traced;   // the report will list the clusters after every merge
    CovarianceKind covariance;

    double eps;      // NaN to have it chosen from the data
    size_t min_rows; // likewise 0

} MethodOptions;

MethodOptions method_options_copy(const MethodOptions *options);
void method_options_clear(MethodOptions *options);

// Takes over the array of `start`. One that is not random needs no restarts.
void method_options_set_start(MethodOptions *options, Start start);

// Whether the seed decides where it is.
static inline bool start_is_random(Start start)
{
    return start.kind == START_RANDOM || start.kind == START_PLUS_PLUS;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MethodOptions, method_options_clear)
