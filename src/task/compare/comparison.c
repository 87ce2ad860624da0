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
    const Clustering *one = panel_result(first);
    const Clustering *other = panel_result(second);
    if (!one || !other)
        return NAN;
    Observations as_classes = {.points = first->analysis->fit.space->points,
                               .classes = (const int32_t *)other->labels,
                               .class_count = other->k + 1};
    return agreement_measure(as_classes, one->labels, one->k).adjusted_rand;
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

// By a sweep of the recipe's method, or of the usual one if that has no k.
static bool sweep_for_k(Comparison *comparison, const Recipe *recipe, const GArray *ks,
                        Space *space, Job *job, GError **error)
{
    Recipe swept = *recipe;
    swept.method = recipe->method->uses & USES_K ? recipe->method : USUAL_METHOD;
    g_autoptr(Sweep) sweep = sweep_new(space, &swept, ks, job, error);
    if (!sweep)
        return false;
    comparison->k = sweep->best_k;
    comparison->k_reason =
        text_short("%s by %s", sweep->confidence == CONFIDENCE_CLEAR ? "chosen" : "guessed",
                   swept.method->title);
    return true;
}

// The panels are scored against the classes, so it is fair to ask for as many clusters.
static bool choose_k(Comparison *comparison, Recipe *recipe, const TaskOptions *options,
                     Space *space, Job *job, GError **error)
{
    if (comparison->vary == VARY_K || !(variations_use(recipe, options) & USES_K))
        return true;
    comparison->k = recipe->options.k;
    if (comparison->k == 0 && !options->ks) {
        comparison->k = k_of_classes(space, job);
        comparison->k_reason = (ShortText){"the number of classes"};
    }
    if (comparison->k == 0 && !sweep_for_k(comparison, recipe, options->ks, space, job, error))
        return false;
    recipe->options.k = comparison->k;
    return true;
}

// Only the comparison's own space is ever drawn, so no other needs a view.
static void add_panel(Comparison *comparison, const Variation *variation, const Analysis *whole,
                      Job *job)
{
    const Recipe *recipe = &variation->recipe;
    bool with_view = whole->with_view && space_options_equal(&recipe->space, &whole->recipe.space);
    Analysis *analysis = analysis_new(recipe, with_view, whole);
    analysis->may_sample = true;
    g_autofree char *activity = g_strconcat("Comparing: ", variation->title.text, NULL);
    job_describe(job, g_intern_string(activity));
    g_autoptr(GError) error = NULL;
    bool done = analysis_advance(analysis, STAGE_DONE, job, &error);
    comparison->panels[comparison->count++] = (Panel){
        .title = variation->title,
        .analysis = analysis,
        .failure = done ? NULL : g_strdup(error->message),
        .starts = 1,
        .adjusted_rand = NAN,
        .agreement = NAN,
    };
}

// Counts the last panel with an earlier one that has the same clusters, or else ranks it.
static void rank_minimum(Comparison *comparison)
{
    Panel *panels = comparison->panels;
    size_t place = comparison->count - 1;
    Panel last = panels[place];
    for (size_t i = 0; i < place; i++) {
        if (agreement_between(&panels[i], &last) == 1) {
            panels[i].starts++;
            panel_clear(&panels[--comparison->count]);
            return;
        }
    }
    for (; place > 0 && panel_cost(&panels[place - 1]) > panel_cost(&last); place--)
        panels[place] = panels[place - 1];
    panels[place] = last;
}

static void number_clusters(Comparison *comparison, size_t rows)
{
    const Clustering *earlier[MOST_PANELS] = {0};
    size_t *numbers[MOST_PANELS] = {0};
    size_t count = 0;
    for (Panel *panel = comparison->panels; panel < comparison->panels + comparison->count;
         panel++) {
        if (panel->failure)
            continue;
        panel->numbers = overlap_number(panel_result(panel), earlier, numbers, count, rows);
        earlier[count] = panel_result(panel);
        numbers[count++] = panel->numbers;
    }
}

static void score_panels(Comparison *comparison, Observations observations)
{
    Panel *panels = comparison->panels;
    for (size_t i = 0; i < comparison->count; i++)
        for (size_t j = 0; j <= i; j++)
            comparison->agreements[i][j] = comparison->agreements[j][i] =
                agreement_between(&panels[i], &panels[j]);
    for (size_t i = 0; i < comparison->count; i++) {
        const Clustering *result = panel_result(&panels[i]);
        if (!result)
            continue;
        panels[i].adjusted_rand =
            agreement_measure(observations, result->labels, result->k).adjusted_rand;
        double sum = 0;
        size_t others = 0;
        for (size_t j = 0; j < comparison->count; j++) {
            bool counts = j != i && !panels[j].failure;
            sum += counts ? comparison->agreements[i][j] : 0;
            others += counts;
        }
        panels[i].agreement = others > 0 ? sum / (double)others : NAN;
    }
}

static bool check_some_result(const Comparison *comparison, GError **error)
{
    for (size_t i = 0; i < comparison->count; i++)
        if (!comparison->panels[i].failure)
            return true;
    return fail(error, "%s", comparison->panels[0].failure);
}

Comparison *comparison_new(const Analysis *whole, const TaskOptions *options, Job *job,
                           GError **error)
{
    Space *space = whole->fit.space;
    g_auto(Recipe) recipe = analysis_recipe(whole);
    g_autoptr(Comparison) comparison = g_new0(Comparison, 1);
    comparison->vary = options->vary;
    if (!variations_check(&recipe, options, error) ||
        !choose_k(comparison, &recipe, options, space, job_part(job, 0, 0.2), error))
        return NULL;
    g_autoptr(GArray) variations = variations_of(&recipe, options, space);
    for (guint i = 0; i < variations->len; i++) {
        Job *panels = job_part(job, 0.2, 1);
        double share = 1.0 / variations->len;
        add_panel(comparison, &g_array_index(variations, Variation, i), whole,
                  job_part(panels, i * share, (i + 1) * share));
        if (!job_continues(job, error))
            return NULL;
        if (comparison->vary == VARY_SEED)
            rank_minimum(comparison);
    }
    if (!check_some_result(comparison, error))
        return NULL;
    number_clusters(comparison, space->points.rows);
    score_panels(comparison, space_observations(space));
    return g_steal_pointer(&comparison);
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
