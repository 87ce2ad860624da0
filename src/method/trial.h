// Trying a method many times over, as choosing k and resampling do: on a sample of the rows, and in
// fewer dimensions, where all of them would take too long.
#pragma once

#include "method/method.h"

// What the trials cluster.
typedef struct {
    Space *space;   // the whole space itself, if that is small enough; else points alone
    uint32_t *rows; // each point's row in the whole
    bool sampled;
    bool projected; // on leading components
} TrialRows;

// Takes `usual_rows` at most, unless up to k clusters need more. A failure leaves nothing to clear.
bool trial_rows_choose(TrialRows *trial, Space *space, size_t usual_rows, size_t k, Job *job,
                       GError **error);
void trial_rows_clear(TrialRows *trial);

// The recipe's method and its settings, with k clusters from a fresh k-means++ start. It borrows
// from the recipe, and is not to be cleared.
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
