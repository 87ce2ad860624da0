// Trying a method many times over, as choosing k and resampling do: on a sample of the rows, and in
// fewer dimensions, where all of them would take too long.
#pragma once

#include "method/method.h"

// What the trials cluster.
typedef struct {
    Space *space;   // the whole space itself, if that is small enough; else points alone
    uint32_t *rows; // each point's row in the whole
    bool sampled;
    bool projected;    // on leading components
    uint32_t *nearest; // for each row of the whole, as saved_rows_nearest gives it; may be NULL
} TrialRows;

// Takes `usual_rows` at most, unless up to k clusters need more. Clear it even after a failure.
bool trial_rows_choose(TrialRows *trial, Space *space, size_t usual_rows, size_t k, Job *job,
                       GError **error);
// The same, but never projected.
bool trial_rows_sample(TrialRows *trial, Space *space, size_t usual_rows, size_t k, Job *job,
                       GError **error);
void trial_rows_clear(TrialRows *trial);

// Gives each row whose label is k that of the nearest mean, if there is one.
bool labels_share_out_noise(Matrix points, uint32_t *labels, size_t k, GError **error);

// From a clustering of the points to one of the whole. The other rows join their `nearest` point if
// that was found, and else the nearest mean.
Clustering *trial_rows_extend(const TrialRows *trial, const Space *whole, const Clustering *part,
                              GError **error);

// The recipe's method and its settings, at its best effort: k clusters from a fresh k-means++
// start, and a search if it has one. It borrows from the recipe, and is not to be cleared.
Recipe trial_recipe(const Recipe *recipe, size_t k);

// Runs the method of the fit's recipe to its end. Clear the fit whether or not that succeeds.
bool trial_run(Fit *fit, Job *job, GError **error);
void trial_clear(Fit *fit);

// Calls `attempt` for each index below `count`, the highest first, and gives the error of the
// lowest that fails. They run side by side if the points of each are few.
typedef bool (*Attempt)(void *context, size_t index, Job *job, GError **error);
bool trial_each(Attempt attempt, void *context, size_t count, Matrix points, Job *job,
                GError **error);

#define trial_autoclear __attribute__((cleanup(trial_clear)))
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrialRows, trial_rows_clear)
