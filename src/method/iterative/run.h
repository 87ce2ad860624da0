// A run that moves k centres, iteration by iteration, as k-means and a mixture do: its history, the
// centres that are moved by hand, and when it stops. The method supplies the iteration itself.
#pragma once

#include "method/method.h"
#include "report/json.h"
#include "util/text.h"

// How an iteration came by the centres that it starts from.
typedef enum { ARRIVAL_SEEDS, ARRIVAL_MEANS, ARRIVAL_BY_HAND, ARRIVAL_SEARCH } Arrival;

typedef struct {
    Arrival arrival;
    Matrix from, centres; // before and after they move
    size_t *sizes;
    uint32_t *class_counts; // k x classes; NULL unless class_counts_fit
    size_t moved;           // rows that changed cluster
    double purity;          // NaN without classes
    bool converged;         // it changed too little for another to be needed
    double progress;        // a guess at how near that is, from 0 to 1

    // k-means assigns the rows to `from`, which its figures describe, and then moves the centres.
    size_t reseeded; // empty clusters whose centre went to a random row
    double sse;
    double distance_sum; // NaN unless asked for
    double shift;

    // A mixture is fitted to the rows' shares, and its figures describe them when shared out anew.
    // `sharing` gave the shares: it is the mixture before, with any move, or what `best` found.
    // Failing that it has round bells at the seeds, and no row is shared.
    Mixture *sharing, *mixture;
    double log_likelihood;  // the mean over rows
    double rise;            // of that, above `sharing`; infinite in the first iteration
    ComponentState *states; // k
} Iteration;

// One thread computes it, while any may read the iterations that are there so far.
typedef struct {
    Observations observations;
    MethodOptions options;
    GMutex lock; // of `iterations`, whose array moves as it grows
    GPtrArray *iterations;
    Clustering *_Atomic result; // NULL until the run has ended

    // Once there is an iteration.
    size_t *initial_rows; // the k that seeded it; NULL if its centres were not rows
    size_t sample_rows;   // on which its start was chosen; 0 for all of them, or with no choice

    // Once there is a result.
    double sse_before_search; // NaN unless a search ran, and the result's own if it found no better
    bool collapsed;           // a mixture's likelihood says nothing of the data
} Run;

// Cheap, and cannot fail: all the work and every check is in the method's computing. The start is
// not a tree or a file, which start_resolve turns into centres.
Run *run_new(Observations observations, const MethodOptions *options);
void run_free(Run *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

size_t run_length(const Run *run);

// Each stays valid and unchanged for the life of the run.
const Iteration *run_iteration(const Run *run, size_t index);

static inline const Iteration *run_latest(const Run *run)
{
    return run_iteration(run, run_length(run) - 1);
}

// Takes the iteration's `arrival` and `from`, and fills in the rest.
typedef bool (*Iterate)(void *engine, Iteration *iteration, GError **error);

// Adds iterations, of which the first has this `arrival` at `start`, until the run should stop and
// no move is still to come.
bool run_converge(Run *run, Arrival arrival, Matrix start, Iterate iterate, void *engine, Job *job,
                  GError **error);

// Whether to stop after this iteration, which is the `count`-th since the start or a jump.
bool run_should_stop(const Run *run, const Iteration *iteration, size_t count);

// As in the table of methods, where the state is a Run and the steps are its iterations.
bool run_start(Fit *fit, Job *job, GError **error);
size_t run_steps(const Fit *fit);

// Where a run starts.

// Whether the rows allow k clusters, and the start and the moves fit them.
bool run_options_check(const MethodOptions *options, Matrix points, const Job *job, GError **error);

// Fills the k `centres`, and the k `rows` that they are unless the options give the centres.
// `seed` stands in for that of the options. `rows` may be NULL.
bool seeding_choose(Matrix points, const MethodOptions *options, uint32_t seed, size_t *rows,
                    Matrix centres, Job *job, GError **error);

// The same for the run's own points and options, which also sets its `initial_rows`.
bool run_seed(Run *run, uint32_t seed, Matrix centres, Job *job, GError **error);

// Each use of chance has its own generator, so that none changes what another draws.
typedef enum { CHANCE_PLUS_PLUS, CHANCE_RESEED, CHANCE_SEARCH } Chance;

GRand *chance_new(uint32_t seed, Chance use);

// The first `count` entries of that generator's permutation of 0 to n - 1, in O(n) time.
void permutation_start(RngKind kind, uint32_t seed, size_t n, size_t count, size_t *entries);

// What the command line says of a run that has ended.

// For g_free: what sets an iteration apart; empty for an ordinary one.
char *iteration_events(const Iteration *iteration);

// The table of iterations, with a column for the figure that the method improves.
void run_print_iterations(const Run *run, const char *heading,
                          ShortText (*figure)(const Run *run, const Iteration *iteration));
void run_print_ending(const Run *run);

// `name` is the method's, as the subject of a sentence.
void run_warn_if_stopped(const Run *run, const char *name);

// The members from "initial_rows" to "converged". The method adds each iteration's figures.
typedef void (*AddFigures)(json_t *object, const Run *run, const Iteration *iteration);
void run_print_json(const Fit *fit, AddFigures add_figures);
