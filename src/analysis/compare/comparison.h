// Several analyses of the same rows, whose recipes differ in one thing. It is the state of
// compare_method.
#pragma once

#include "analysis/analysis.h"
#include "method/sweep/sweep.h"
#include "util/text.h"

enum { MOST_PANELS = 20, SEEDS_TRIED = 12, COST_DIGITS = 7 };

// By Vary, and NULL-terminated.
extern const char *const vary_names[];

extern const Method compare_method;

typedef struct {
    ShortText title;
    Analysis *analysis;
    char *failure; // why it has no result, and so none of the fields below; else NULL

    size_t *numbers;      // of its clusters, from 0: those that are alike in two panels have one
    size_t starts;        // of the seeds, how many came to this result
    double adjusted_rand; // with the classes; NaN without any
    double agreement;     // its mean adjusted Rand with the other panels; NaN if it is alone
} Panel;

// Immutable. In all its scores, noise counts as one more cluster: leaving rows out earns nothing.
typedef struct {
    Vary vary;
    size_t k;     // 0 where that varies, or the method finds it
    Sweep *sweep; // that chose it; NULL if it was given
    Panel panels[MOST_PANELS];
    size_t count;
    double agreements[MOST_PANELS][MOST_PANELS]; // adjusted Rand; NaN with a panel that failed
} Comparison;

// `whole` is past STAGE_PREPARE, and lends the panels what it has. With a k of 0, a sweep chooses
// among the recipe's `ks`. It fails only if no panel has a result.
Comparison *comparison_new(const Analysis *whole, Job *job, GError **error);
void comparison_free(Comparison *comparison);

// NULL if it failed.
static inline Clustering *panel_result(const Panel *panel)
{
    return panel->failure ? NULL : panel->analysis->fit.result;
}

// What ranks the results of one method: its own criterion, or else the sse. Lower is better.
double panel_cost(const Panel *panel);
const char *panel_cost_name(const Panel *panel);

// The panels that none beats: of seeds by their cost, and else by the classes. Without classes
// there is none, since every other score favours some shape; nor if all do as chance would.
bool comparison_favours(const Comparison *comparison, const Panel *panel);

// The first that is favoured, or else the first that has a result.
const Panel *comparison_lead(const Comparison *comparison);

// Whether costs can be compared, which takes one method in one space.
static inline bool comparison_has_costs(const Comparison *comparison)
{
    return comparison->vary == VARY_SEED || comparison->vary == VARY_K;
}

// These are for g_free, and in words.c.
char *comparison_title(const Comparison *comparison);
char *comparison_setting(const Comparison *comparison); // what the panels have in common
char *comparison_finding(const Comparison *comparison); // whole sentences

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)
