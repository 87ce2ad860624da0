// A good clustering for each of several k, with its scores, and the k to suggest.
#pragma once

#include "method/scores/scores.h"
#include "task/task.h"

typedef struct {
    size_t k;
    Clustering *clustering; // of every row
    Scores scores;
    double criterion; // the method's own; NaN if it has none
    Evidence evidence;
} SweepEntry;

// Immutable.
typedef struct {
    const Method *method;
    SweepEntry *entries; // by rising k
    size_t count;

    size_t best_k; // the best guess, even with no confidence; always one of those tried
    Confidence confidence;
    size_t suggested_k; // the same, but 0 with no confidence
    bool cut_short;     // a larger k than the last may do better
    char *reason;       // whole sentences, which tell of that too

    size_t sample_rows; // that were clustered, the rest joining the nearest mean; 0 for all
    size_t components;  // in which they were clustered; 0 for the space's own dimensions
} Sweep;

enum { USUAL_LAST_K = 10 };

// Of size_t, from 1.
GArray *ks_up_to(size_t last);

static inline size_t ks_last(const GArray *ks)
{
    return g_array_index(ks, size_t, ks->len - 1);
}

// Tries the recipe's method with each of `ks`, or with the usual ones if that is NULL. Those above
// the number of distinct rows are left out, which is an error only if none remains.
Sweep *sweep_new(Space *space, const Recipe *recipe, const GArray *ks, Job *job, GError **error);
void sweep_free(Sweep *sweep);

// Fills in all but the scores of entries that have their k, by the fit's recipe in its space. A
// method that HAS_EVERY_K is run once, for the recipe's k, and the fit keeps that for later calls.
bool sweep_try(SweepEntry *entries, size_t count, Fit *fit, const Judge *judge, Job *job,
               GError **error);

// For g_free: a sentence on the sample and the components, or NULL if there were neither.
char *sweep_shortcuts(const Sweep *sweep);

// For sweep_new: fills in the guess. The judge's points have so many `distinct` ones, or more.
void sweep_suggest(Sweep *sweep, const Judge *judge, size_t distinct);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sweep, sweep_free)
