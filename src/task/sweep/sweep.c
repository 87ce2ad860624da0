#include "task/sweep/sweep.h"

#include "method/trial.h"
#include "util/equal_rows.h"

enum { MOST_PEAK_DIMENSIONS = 3 }; // in more, a sweep would wait for them

typedef struct {
    SweepEntry *entries;
    const Fit *fit;
    const Judge *judge;
} Trials;

static bool try_entry(void *context, size_t index, Job *job, GError **error)
{
    const Trials *trials = context;
    SweepEntry *entry = &trials->entries[index];
    Recipe recipe = *trials->fit->recipe;
    recipe.options.k = entry->k;
    trial_autoclear Fit own = {.recipe = &recipe, .space = trials->fit->space};
    if (!trials->fit->state && !trial_run(&own, job, error))
        return false;
    entry->clustering = own.state ? clustering_ref(own.result) : fit_cut(trials->fit, entry->k);
    entry->criterion = recipe.method->criterion ? own.criterion : NAN;
    entry->evidence = judge_clusters(trials->judge, recipe.method, entry->clustering);
    return true;
}

bool sweep_try(SweepEntry *entries, size_t count, Fit *fit, const Judge *judge, Job *job,
               GError **error)
{
    bool runs_once = fit->recipe->method->has & HAS_EVERY_K && !fit->state;
    return (!runs_once || trial_run(fit, job, error)) &&
           trial_each(try_entry, &(Trials){entries, fit, judge}, count, fit->space->points, job,
                      error);
}

// The first k stays in any case, so that its method can say what is wrong with it.
static bool cluster_entries(Sweep *sweep, Space *space, const Recipe *recipe, const GArray *ks,
                            Job *job, GError **error)
{
    Matrix points = space->points;
    size_t distinct = distinct_rows(points, MIN(ks_last(ks), points.rows) + 1, job);
    for (size_t i = 0; i < ks->len && (i == 0 || g_array_index(ks, size_t, i) <= distinct); i++)
        sweep->entries[sweep->count++].k = g_array_index(ks, size_t, i);

    Recipe largest = trial_recipe(recipe, sweep->entries[sweep->count - 1].k);
    trial_autoclear Fit fit = {.recipe = &largest, .space = space};
    g_auto(Judge) judge = {0};
    if (!judge_init(&judge, points, points.columns <= MOST_PEAK_DIMENSIONS, 0, job_part(job, 0, 0),
                    error) ||
        !sweep_try(sweep->entries, sweep->count, &fit, &judge, job, error))
        return false;
    sweep_suggest(sweep, &judge, distinct);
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

GArray *ks_up_to(size_t last)
{
    GArray *ks = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t k = 1; k <= last; k++)
        g_array_append_val(ks, k);
    return ks;
}

Sweep *sweep_new(Space *space, const Recipe *recipe, const GArray *ks, Job *job, GError **error)
{
    if (!(recipe->method->uses & USES_K)) {
        g_set_error(error, KREEL_ERROR, ERROR_USAGE,
                    "%s finds the number of clusters itself, so there is no k to try",
                    recipe->method->name);
        return NULL;
    }
    g_autoptr(GArray) usual = ks_up_to(USUAL_LAST_K);
    ks = ks ? ks : usual;
    g_autoptr(Sweep) sweep = g_new(Sweep, 1);
    *sweep = (Sweep){.method = recipe->method, .entries = g_new0(SweepEntry, ks->len)};
    g_auto(TrialRows) trial = {0};
    if (!trial_rows_choose(&trial, space, SILHOUETTE_SWEEP_LIMIT,
                           MIN(ks_last(ks), space->points.rows), job_part(job, 0, 0.1), error) ||
        !cluster_entries(sweep, trial.space, recipe, ks, job_part(job, 0.1, 0.7), error))
        return NULL;
    sweep->sample_rows = trial.sampled ? trial.space->points.rows : 0;
    sweep->components = trial.projected ? trial.space->points.columns : 0;
    for (size_t i = 0; i < sweep->count && trial.space != space; i++) {
        g_autoptr(Clustering) part = sweep->entries[i].clustering;
        sweep->entries[i].clustering = trial_rows_extend(&trial, space, part, error);
        if (!sweep->entries[i].clustering || !job_continues(job, error))
            return NULL;
    }
    return score_entries(sweep, space, job_part(job, 0.7, 0.9), error) ? g_steal_pointer(&sweep)
                                                                       : NULL;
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
