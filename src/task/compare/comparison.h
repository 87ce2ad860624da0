// Several analyses of the same rows, whose recipes differ in one thing.
#pragma once

#include "task/task.h"

enum { MOST_PANELS = 20, SEEDS_TRIED = 12, COST_DIGITS = 7 };

// By Vary, and NULL-terminated.
extern const char *const vary_names[];

// The MethodUses that some variation of the recipe heeds.
unsigned variations_use(const Recipe *recipe, const TaskOptions *options);

// Whether its method has the thing that is to vary.
bool variations_check(const Recipe *recipe, const TaskOptions *options, GError **error);

typedef struct {
    ShortText title;
    Analysis *analysis;
    char *failure; // why it has no result, and so none of the fields below; else NULL

    size_t *numbers;      // of its clusters, from 0; like clusters in two panels share a number
    size_t starts;        // of the seeds, how many came to this result
    double adjusted_rand; // with the classes; NaN without any
    double agreement;     // its mean adjusted Rand with the other panels; NaN if it is alone
} Panel;

// Immutable. In all its scores, noise counts as one more cluster: leaving rows out earns nothing.
typedef struct {
    Vary vary;
    size_t k;           // 0 where that varies, or the method finds it
    ShortText k_reason; // such as "the number of classes"; empty if k was given
    Panel panels[MOST_PANELS];
    size_t count;
    double agreements[MOST_PANELS][MOST_PANELS]; // adjusted Rand; NaN with a panel that failed
} Comparison;

// `whole` is past STAGE_PREPARE, and lends the panels what it has. A k of 0 is chosen from the
// classes or by a sweep. It fails only if no panel has a result.
Comparison *comparison_new(const Analysis *whole, const TaskOptions *options, Job *job,
                           GError **error);
void comparison_free(Comparison *comparison);

// For comparison_new: adds the panels, whose analyses are yet to be advanced.
void variations_add(Comparison *comparison, const Analysis *whole, const GArray *ks);

// NULL if it failed.
static inline Clustering *panel_result(const Panel *panel)
{
    return panel->failure ? NULL : panel->analysis->fit.result;
}

// What ranks the results of one method: its own criterion, or else the sse. Lower is better.
double panel_cost(const Panel *panel);
const char *panel_cost_name(const Panel *panel);

// Whether the panel is marked as the best. Seeds are judged by their cost, and other panels by the
// classes. None is marked without classes, since every other score favours some shape, or when no
// panel does much better than chance.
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
char *comparison_setting(const Comparison *comparison);  // what the panels have in common
char *comparison_finding(const Comparison *comparison);  // whole sentences
char *comparison_sampling(const Comparison *comparison); // a sentence, or NULL with no sample

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)
