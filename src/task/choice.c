#include "task/choice.h"

enum { MOST_K_UNASKED = 40 };

static size_t last_k(const Sweep *sweep)
{
    return sweep->entries[sweep->count - 1].k;
}

// While a larger k may do better, twice as many are tried. Scores that never stop rising, as on
// rows with few different values, tell of no k, and then the first guess stands. Rows that looked
// like noise need clear evidence, since some gaps turn up among enough clusters.
static Sweep *choose_k(Space *space, const Recipe *recipe, const GArray *given_ks, Job *job,
                       GError **error)
{
    g_autoptr(Sweep) first = sweep_new(space, recipe, given_ks, job, error);
    if (!first || !first->cut_short || given_ks)
        return g_steal_pointer(&first);
    Confidence needed = first->confidence == CONFIDENCE_NONE ? CONFIDENCE_CLEAR : first->confidence;
    for (size_t last = 2 * last_k(first); last <= MOST_K_UNASKED; last *= 2) {
        g_autoptr(GArray) ks = ks_up_to(last);
        g_autoptr(Sweep) wider = sweep_new(space, recipe, ks, job, error);
        if (!wider || (!wider->cut_short && wider->confidence >= needed))
            return g_steal_pointer(&wider);
    }
    g_autofree char *reason = first->reason;
    first->reason = g_strdup_printf("%s None up to %d is convincing.", reason, MOST_K_UNASKED);
    return g_steal_pointer(&first);
}

Choice *choice_new(const Analysis *given, const TaskOptions *options, Job *job, GError **error)
{
    g_auto(Recipe) recipe = analysis_recipe(given);
    Sweep *sweep = NULL;
    bool by_height = recipe.method->uses & USES_LINKAGE && !isnan(recipe.options.height);
    if (recipe.options.k == 0 && recipe.method->uses & USES_K && !by_height) {
        sweep = choose_k(given->fit.space, &recipe, options->ks, job, error);
        if (!sweep)
            return NULL;
    }
    Choice *choice = g_new(Choice, 1);
    *choice = (Choice){.recipe = sweep_recipe(&recipe, sweep ? sweep->best_k : recipe.options.k),
                       .sweep = sweep};
    choice->recipe.by_size = true;
    return choice;
}

void choice_free(Choice *choice)
{
    recipe_clear(&choice->recipe);
    g_clear_pointer(&choice->sweep, sweep_free);
    g_free(choice);
}
