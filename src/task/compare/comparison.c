#include "task/compare/comparison.h"

#include "method/scores/scores.h"
#include "task/sweep/sweep.h"
#include "util/equal_rows.h"

// A label with more values than this is more likely a name or a code than a grouping.
enum { MOST_CLASSES_AS_K = 40 };

static const double chance_agreement = 0.1;

G_STATIC_ASSERT(SEEDS_TRIED <= MOST_PANELS);

static void panel_clear(Panel *panel)
{
    analysis_unref(panel->analysis);
    g_free(panel->failure);
    g_free(panel->numbers);
}

double panel_cost(const Panel *panel)
{
    const Analysis *analysis = panel->analysis;
    if (panel->failure)
        return INFINITY;
    return analysis->recipe.method->criterion ? analysis->fit.criterion : analysis->fit.result->sse;
}

const char *panel_cost_name(const Panel *panel)
{
    const Method *method = panel->analysis->recipe.method;
    return method->criterion ? method->criterion : "SSE";
}

static double agreement_between(const Panel *first, const Panel *second)
{
    return first->failure || second->failure
               ? NAN
               : adjusted_rand_between(panel_result(first), panel_result(second));
}

// Test data often gives a class to the rows that belong to no cluster.
static bool names_noise(const char *name)
{
    return g_regex_match_simple("^(noise|outliers?|strays?)$", name, G_REGEX_CASELESS, 0);
}

// The number of classes that the rows have, or 0 if that is no good as a k.
static size_t k_of_classes(const Space *space, const Job *job)
{
    Observations observations = space_observations(space);
    g_autofree bool *seen = g_new0(bool, observations.class_count);
    size_t count = 0;
    for (size_t row = 0; observations.classes && row < observations.points.rows; row++) {
        int32_t class = observations.classes[row];
        if (class >= 0 && !seen[class]) {
            seen[class] = true;
            count += count > MOST_CLASSES_AS_K ||
                     !names_noise(space->dataset->table->class_names[class]);
        }
    }
    bool suits = count >= 2 && count <= MOST_CLASSES_AS_K &&
                 distinct_rows(observations.points, count, job) == count;
    return suits ? count : 0;
}

// The panels are scored against the classes, so it is fair to ask for as many clusters. Failing
// that, k is from a sweep of the recipe's method, or of the usual one if that has no k.
static bool choose_k(Comparison *comparison, const Analysis *whole, const TaskOptions *options,
                     Job *job, GError **error)
{
    Recipe recipe = whole->recipe;
    if (comparison->vary == VARY_K || !(variations_use(&recipe, options) & USES_K))
        return true;
    comparison->k = recipe.options.k;
    if (comparison->k == 0 && !options->ks) {
        comparison->k = k_of_classes(whole->fit.space, job);
        comparison->k_reason = (ShortText){"the number of classes"};
    }
    if (comparison->k > 0)
        return true;
    recipe.method = recipe.method->uses & USES_K ? recipe.method : USUAL_METHOD;
    g_autoptr(Sweep) sweep = sweep_new(whole->fit.space, &recipe, options->ks, job, error);
    if (!sweep)
        return false;
    comparison->k = sweep->best_k;
    comparison->k_reason =
        text_short("%s by %s", sweep->confidence == CONFIDENCE_CLEAR ? "chosen" : "guessed",
                   recipe.method->title);
    return true;
}

static bool run_panels(Comparison *comparison, Job *job, GError **error)
{
    double share = 1 / (double)comparison->count;
    for (size_t i = 0; i < comparison->count && !job_cancelled(job); i++) {
        Panel *panel = &comparison->panels[i];
        Job *part = job_part(job, (double)i * share, (double)(i + 1) * share);
        job_describe(part, g_intern_string(text_short("Comparing: %s", panel->title.text).text));
        g_autoptr(GError) failure = NULL;
        if (!analysis_advance(panel->analysis, STAGE_DONE, part, &failure))
            panel->failure = g_strdup(failure->message);
    }
    return job_continues(job, error);
}

// Counts each panel with an earlier one that has the same clusters, or else ranks it by its cost.
static void rank_minima(Comparison *comparison)
{
    Panel *panels = comparison->panels;
    size_t count = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        Panel next = panels[i];
        size_t place = 0;
        while (place < count && agreement_between(&panels[place], &next) != 1)
            place++;
        if (place < count) {
            panels[place].starts++;
            panel_clear(&next);
            continue;
        }
        for (count++; place > 0 && panel_cost(&panels[place - 1]) > panel_cost(&next); place--)
            panels[place] = panels[place - 1];
        panels[place] = next;
    }
    comparison->count = count;
}

// Numbers and scores those that have a result, and is false if none has.
static bool relate_panels(Comparison *comparison, Observations observations, GError **error)
{
    Panel *panels = comparison->panels;
    const Clustering *results[MOST_PANELS] = {0};
    size_t *numbers[MOST_PANELS] = {0};
    size_t count = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        for (size_t j = 0; j <= i; j++)
            comparison->agreements[i][j] = comparison->agreements[j][i] =
                agreement_between(&panels[i], &panels[j]);
        const Clustering *result = panel_result(&panels[i]);
        if (!result)
            continue;
        panels[i].adjusted_rand =
            agreement_measure(observations, result->labels, result->k).adjusted_rand;
        panels[i].numbers =
            overlap_number(result, results, numbers, count, observations.points.rows);
        results[count] = result;
        numbers[count++] = panels[i].numbers;
    }
    for (size_t i = 0; count > 1 && i < comparison->count; i++) {
        double sum = 0;
        for (size_t j = 0; j < comparison->count; j++)
            sum += j != i && !panels[j].failure ? comparison->agreements[i][j] : 0;
        panels[i].agreement = sum / (double)(count - 1);
    }
    return count > 0 || fail(error, "%s", panels[0].failure);
}

Comparison *comparison_new(const Analysis *whole, const TaskOptions *options, Job *job,
                           GError **error)
{
    g_autoptr(Comparison) comparison = g_new0(Comparison, 1);
    comparison->vary = options->vary;
    if (!variations_check(&whole->recipe, options, error) ||
        !choose_k(comparison, whole, options, job_part(job, 0, 0.2), error))
        return NULL;
    variations_add(comparison, whole, options->ks);
    if (!run_panels(comparison, job_part(job, 0.2, 1), error))
        return NULL;
    if (comparison->vary == VARY_SEED)
        rank_minima(comparison);
    bool related = relate_panels(comparison, space_observations(whole->fit.space), error);
    return related ? g_steal_pointer(&comparison) : NULL;
}

void comparison_free(Comparison *comparison)
{
    for (size_t i = 0; i < comparison->count; i++)
        panel_clear(&comparison->panels[i]);
    g_free(comparison);
}

bool comparison_favours(const Comparison *comparison, const Panel *panel)
{
    if (comparison->vary == VARY_SEED)
        return panel == comparison->panels;
    for (size_t i = 0; i < comparison->count; i++)
        if (comparison->panels[i].adjusted_rand > panel->adjusted_rand)
            return false;
    return panel->adjusted_rand >= chance_agreement;
}

const Panel *comparison_lead(const Comparison *comparison)
{
    const Panel *lead = NULL;
    for (size_t i = 0; i < comparison->count; i++) {
        const Panel *panel = &comparison->panels[i];
        if (comparison_favours(comparison, panel))
            return panel;
        lead = lead || panel->failure ? lead : panel;
    }
    return lead;
}
