#include "task/sweep/sweep.h"

#include "method/trial.h"
#include "util/equal_rows.h"
#include "util/text.h"

typedef struct {
    Sweep *sweep;
    const Recipe *recipe;
    Space *space; // of the trials
} Trials;

Recipe sweep_recipe(const Recipe *recipe, size_t k)
{
    Recipe trial = trial_recipe(recipe, k);
    trial.options.best = recipe->method->uses & USES_SEARCH;
    return recipe_copy(&trial);
}

static bool fit_entry(void *context, size_t index, Job *job, GError **error)
{
    const Trials *trials = context;
    SweepEntry *entry = &trials->sweep->entries[index];
    g_auto(Recipe) recipe = sweep_recipe(trials->recipe, entry->k);
    trial_autoclear Fit fit = {.recipe = &recipe, .space = trials->space};
    if (!trial_run(&fit, job, error))
        return false;
    entry->clustering = clustering_ref(fit.result);
    if (recipe.method->criterion)
        entry->criterion = fit.criterion;
    return true;
}

static bool cut_entries(const Trials *trials, Job *job, GError **error)
{
    Sweep *sweep = trials->sweep;
    Recipe recipe = trial_recipe(trials->recipe, sweep->entries[sweep->count - 1].k);
    trial_autoclear Fit fit = {.recipe = &recipe, .space = trials->space};
    if (!trial_run(&fit, job, error))
        return false;
    for (SweepEntry *entry = sweep->entries; entry < sweep->entries + sweep->count; entry++)
        entry->clustering = fit_cut(&fit, entry->k);
    return true;
}

static bool cluster_entries(Sweep *sweep, const Space *space, const TrialRows *trial,
                            const Recipe *recipe, Job *job, GError **error)
{
    Matrix points = trial->space->points;
    Trials trials = {.sweep = sweep, .recipe = recipe, .space = trial->space};
    if (recipe->method->has & HAS_EVERY_K
            ? !cut_entries(&trials, job, error)
            : !trial_each(fit_entry, &trials, sweep->count, points, job, error))
        return false;
    size_t last_k = sweep->entries[sweep->count - 1].k;
    if (!sweep_suggest(sweep, points, distinct_rows(points, last_k + 1, job) > last_k, job, error))
        return false;
    sweep->sample_rows = trial->sampled ? points.rows : 0;
    sweep->components = trial->projected ? points.columns : 0;
    for (size_t i = 0; i < sweep->count && trial->space != space; i++) {
        g_autoptr(Clustering) part = sweep->entries[i].clustering;
        sweep->entries[i].clustering = trial_rows_extend(trial, space, part, error);
        if (!sweep->entries[i].clustering || !job_continues(job, error))
            return false;
    }
    return true;
}

static bool score_entries(Sweep *sweep, const Space *space, Job *job, GError **error)
{
    g_autofree const Clustering **clusterings = g_new(const Clustering *, sweep->count);
    g_autofree Scores *scores = g_new(Scores, sweep->count);
    for (size_t i = 0; i < sweep->count; i++)
        clusterings[i] = sweep->entries[i].clustering;
    if (!scores_measure(scores, space, clusterings, sweep->count, SILHOUETTE_SWEEP_LIMIT, job,
                        error))
        return false;
    for (size_t i = 0; i < sweep->count; i++)
        sweep->entries[i].scores = scores[i];
    return true;
}

// The first k stays, so that its method can say what is wrong with it.
static Sweep *sweep_begin(const Recipe *recipe, const GArray *ks, size_t distinct)
{
    Sweep *sweep = g_new0(Sweep, 1);
    sweep->method = recipe->method;
    sweep->entries = g_new0(SweepEntry, ks->len);
    for (size_t i = 0; i < ks->len && (i == 0 || g_array_index(ks, size_t, i) <= distinct); i++)
        sweep->entries[sweep->count++] =
            (SweepEntry){.k = g_array_index(ks, size_t, i), .criterion = NAN};
    return sweep;
}

static bool method_takes_k(const Method *method, GError **error)
{
    return method->uses & USES_K ||
           fail_as(error, ERROR_USAGE,
                   "%s finds the number of clusters itself, so there is no k to try", method->name);
}

GArray *ks_up_to(size_t last)
{
    GArray *ks = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t k = 1; k <= last; k++)
        g_array_append_val(ks, k);
    return ks;
}

Sweep *sweep_new(Space *space, const Recipe *recipe, const GArray *ks, Job *job, GError **error)
{
    g_autoptr(GArray) usual = ks_up_to(USUAL_LAST_K);
    ks = ks ? ks : usual;
    size_t largest = MIN(g_array_index(ks, size_t, ks->len - 1), space->points.rows);
    g_auto(TrialRows) trial = {0};
    if (!method_takes_k(recipe->method, error) ||
        !trial_rows_choose(&trial, space, SILHOUETTE_SWEEP_LIMIT, largest, job_part(job, 0, 0.1),
                           error))
        return NULL;
    size_t distinct = distinct_rows(trial.space->points, largest + 1, job);
    g_autoptr(Sweep) sweep = sweep_begin(recipe, ks, distinct);
    if (!cluster_entries(sweep, space, &trial, recipe, job_part(job, 0.1, 0.7), error) ||
        !score_entries(sweep, space, job_part(job, 0.7, 0.9), error))
        return NULL;
    return job_continues(job, error) ? g_steal_pointer(&sweep) : NULL;
}

char *sweep_shortcuts(const Sweep *sweep)
{
    if (!sweep->sample_rows && !sweep->components)
        return NULL;
    GString *text = g_string_new("Each k was tried");
    if (sweep->components)
        g_string_append_printf(text, " in %zu leading components", sweep->components);
    if (sweep->sample_rows)
        g_string_append_printf(text,
                               " on a sample of %s rows, and the rest joined the nearest mean",
                               text_count(sweep->sample_rows).text);
    g_string_append(text, sweep->components ? "; it is scored in all the features." : ".");
    return g_string_free(text, FALSE);
}

void sweep_free(Sweep *sweep)
{
    for (size_t i = 0; i < sweep->count; i++)
        g_clear_pointer(&sweep->entries[i].clustering, clustering_unref);
    g_free(sweep->entries);
    g_free(sweep->reason);
    g_free(sweep);
}
