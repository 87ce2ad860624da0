// The best clustering that the recipe's method finds: what `kreel cluster` reports, and what the
// result's picture shows. It is the state of solution_method, whose one step is its clustering.
//
// The recipe's k is used if it has one. With a k of 0, a sweep chooses among its `ks`.
#pragma once

#include "task/solution/explanation.h"
#include "task/sweep/sweep.h"

typedef struct {
    Recipe recipe;          // as the method was run: with the k chosen, and its best effort
    Fit fit;                // the method's own, in its own numbering
    Sweep *sweep;           // that chose k; NULL if k was given, or the method finds it
    Clustering *clustering; // numbered from the largest; there may be noise, or no cluster at all

    GMutex lock;
    Explanation *explanation; // see solution_explain
} Solution;

// It borrows the space.
Solution *solution_new(Space *space, const Recipe *recipe, Job *job, GError **error);
void solution_free(Solution *solution);

// Measured at the first call, which can take a second or two, and then kept for the life of the
// solution. Safe from any thread.
const Explanation *solution_explain(Solution *solution, Job *job, GError **error);

// Whether k was to be chosen, and none showed clusters. The clustering is then the best guess.
static inline bool solution_lacks_structure(const Solution *solution)
{
    return solution->sweep && solution->sweep->confidence == CONFIDENCE_NONE;
}

// For g_free: such as "k-means in all 9 features, standardised; income and gdp on a log scale".
// The names in it may hold control codes.
char *solution_describe(const Solution *solution);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Solution, solution_free)
