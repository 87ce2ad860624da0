#include "task/choose/choice.h"

#include "method/scores/scores.h"
#include "method/trial.h"
#include "util/equal_rows.h"

// A map is tried of wide tables that have rows enough to gather. Of narrow ones it gains little.
enum { FEWEST_FEATURES_MAPPED = 13, FEWEST_ROWS_MAPPED = 50, ROWS_CHECKED_FOR_REPEATS = 2000 };

enum { MOST_ROWS_ALWAYS_MAPPED = 20000 };

// Features in one unit are left unscaled if they then weigh like at least so many equal ones.
enum { FEWEST_EFFECTIVE_FEATURES = 8 };

// Other features may be in one unit too if their deviations are within this ratio, and are then
// tried both ways. Below the smaller ratio, the two ways hardly differ.
static const double WIDEST_RATIO = 10;
static const double NARROWEST_RATIO = 1.1;

// A simpler candidate is as good as the best if it has this little less support, or is so alike.
static const double SUPPORT_MARGIN = 0.05;
static const double SAME_RAND = 0.95;

// With no more support than this for each border, no method does more than cut through the rows.
static const double MERE_CUT = -0.3;

// Takes the place of `*analysis`, with whatever it can share of that.
static bool prepare(Analysis **analysis, const Recipe *recipe, Job *job, GError **error)
{
    g_autoptr(Analysis) earlier = *analysis;
    *analysis = analysis_new(recipe, earlier->with_view, earlier);
    (*analysis)->may_sample = true;
    return analysis_advance(*analysis, STAGE_START, job, error);
}

// How unequal the deviations are, as they would be clustered without standardising.
typedef struct {
    double ratio;     // of the largest to the smallest that is not 0
    double effective; // the number of equal features that would share the variance as evenly
} Imbalance;

static Imbalance imbalance_of(const Space *space)
{
    const double *deviations = space->preparation.standardiser.deviations;
    double largest = 0, smallest = INFINITY, squares = 0, fourths = 0;
    for (size_t i = 0; i < space->preparation.features; i++) {
        largest = fmax(largest, deviations[i]);
        smallest = deviations[i] > 0 ? fmin(smallest, deviations[i]) : smallest;
    }
    for (size_t i = 0; i < space->preparation.features; i++) {
        double square = (deviations[i] / largest) * (deviations[i] / largest);
        squares += square;
        fourths += square * square;
    }
    return (Imbalance){largest / smallest, squares * squares / fourths};
}

// Whether the scale is open, and the features could do without one: logs of only some would vanish
// beside the others, and a text column has no unit.
static bool may_be_unscaled(const Space *space, const TaskOptions *options)
{
    size_t logged = preparation_log_count(&space->preparation);
    return !(options->kept & KEEP_SCALE) && space->options.scale == SCALE_Z &&
           !space->dataset->table->base && (logged == 0 || logged == space->preparation.features);
}

static Recipe unscaled(const Analysis *analysis)
{
    Recipe recipe = analysis->recipe;
    recipe.space.scale = SCALE_NONE;
    recipe.space.log =
        preparation_log_count(&analysis->fit.space->preparation) > 0 ? "all" : recipe.space.log;
    return recipe;
}

// Settles the features, the rows, the logs, and the scale of features that share a unit.
static bool choose_data(Analysis **analysis, const TaskOptions *options, GPtrArray *notices,
                        Job *job, GError **error)
{
    g_auto(Recipe) recipe = analysis_recipe(*analysis);
    recipe.by_size = !options->as_run;
    recipe.method = options->kept & KEEP_METHOD ? recipe.method : USUAL_METHOD;
    recipe.space.kind = options->kept & KEEP_SPACE ? recipe.space.kind : SPACE_FULL;
    recipe.space.scale = options->kept & KEEP_SCALE ? recipe.space.scale : SCALE_Z;
    recipe.space.log = options->kept & KEEP_LOGS ? recipe.space.log : "auto";
    if (!(options->kept & KEEP_METHOD))
        recipe.options.covariance = COVARIANCE_AUTO;
    choose_features(&recipe.dataset, (*analysis)->table, notices);
    if (!prepare(analysis, &recipe, job, error) ||
        (choose_rows(&recipe.dataset, (*analysis)->fit.space, notices) &&
         !prepare(analysis, &recipe, job, error)))
        return false;
    // A recipe that is shown and changed further should not speak of logs that it does not take.
    if (preparation_log_count(&(*analysis)->fit.space->preparation) == 0)
        recipe.space.log = NULL;
    if (options->as_run && !prepare(analysis, &recipe, job, error))
        return false;
    const Space *space = (*analysis)->fit.space;
    if (!may_be_unscaled(space, options) || !features_share_unit(space->dataset->values) ||
        !(imbalance_of(space).effective >= FEWEST_EFFECTIVE_FEATURES))
        return true;
    g_ptr_array_add(notices, g_strdup("the features look to be in one unit, so they are not "
                                      "standardised; --scale z does that"));
    Recipe in_one_unit = unscaled(*analysis);
    return prepare(analysis, &in_one_unit, job, error);
}

static bool are_alike(const Candidate *one, const Candidate *other)
{
    return one->clustering->k == other->clustering->k &&
           adjusted_rand_between(other->clustering, one->clustering) >= SAME_RAND;
}

// Of those that are unlike `other`, if there is one. NULL if none is.
static const Candidate *best_supported(const GArray *candidates, const Candidate *other)
{
    const Candidate *best = NULL;
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        if ((!best || candidate->evidence.support > best->evidence.support) &&
            !(other && are_alike(candidate, other)))
            best = candidate;
    }
    return best;
}

// The simplest method that is as good as any, in the first space in which it is.
static const Candidate *winner_of(const GArray *candidates)
{
    const Candidate *best = best_supported(candidates, NULL);
    const Candidate *winner = NULL;
    bool all_cut = best->evidence.support <= MERE_CUT * (double)best->evidence.borders;
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        if ((!winner || candidate->preference < winner->preference) &&
            (all_cut || are_alike(candidate, best) ||
             candidate->evidence.support >= best->evidence.support - SUPPORT_MARGIN))
            winner = candidate;
    }
    return winner;
}

// One that cannot be made, as a map of a few different rows cannot, is passed over.
static bool try_space(GArray *candidates, Analysis *first, const Recipe *recipe,
                      const TaskOptions *options, Job *job, GError **error)
{
    g_autoptr(Analysis) analysis = analysis_ref(first);
    return prepare(&analysis, recipe, job_part(job, 0.5, 0.75), NULL)
               ? candidates_add(candidates, analysis, options, job_part(job, 0.75, 1), error)
               : job_continues(job, error);
}

// A map makes an island of each value of a text column, and of rows that repeat.
static bool suits_map(const Space *space, const Job *job)
{
    Matrix some = matrix_slice_at_most(space->points, 0, ROWS_CHECKED_FOR_REPEATS);
    size_t most = some.rows * 3 / 4;
    return some.rows >= FEWEST_ROWS_MAPPED && !space->dataset->table->base &&
           distinct_rows(some, most, job) == most;
}

static bool try_spaces(GArray *candidates, Analysis *first, const TaskOptions *options, Job *job,
                       GError **error)
{
    const Space *space = first->fit.space;
    if (!candidates_add(candidates, first, options, job_part(job, 0, 0.5), error))
        return false;
    if (options->kept & KEEP_METHOD || space_is_map(space))
        return true;
    if (space->points.columns < FEWEST_FEATURES_MAPPED) {
        double ratio = imbalance_of(space).ratio;
        Recipe recipe = unscaled(first);
        return !may_be_unscaled(space, options) || ratio < NARROWEST_RATIO ||
               ratio > WIDEST_RATIO || try_space(candidates, first, &recipe, options, job, error);
    }
    Recipe mapped = first->recipe;
    mapped.space.kind = SPACE_MAP;
    // A large map takes long, so it must have a doubt to settle.
    bool in_doubt = evidence_confidence(winner_of(candidates)->evidence) == CONFIDENCE_WEAK;
    return options->kept & KEEP_SPACE || !suits_map(space, job) ||
           (space->points.rows > MOST_ROWS_ALWAYS_MAPPED && !in_doubt) ||
           try_space(candidates, first, &mapped, options, job, error);
}

// Beside those that were given, they leave only the columns and rows to be chosen again.
static char *options_that_repeat(const Recipe *recipe, const Recipe *given)
{
    const Method *method = recipe->method;
    const MethodOptions *options = &recipe->options;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "--method %s", method->name);
    if (method->uses & USES_LINKAGE)
        g_string_append_printf(text, " --linkage %s", linkage_names[options->linkage]);
    if (recipe_takes_k(recipe))
        g_string_append_printf(text, " -k %zu", options->k);
    if (method->uses & USES_DENSITY && options->min_rows > 0 && !isnan(options->eps))
        g_string_append_printf(text, " --eps %s --min-rows %zu", text_exact(options->eps).text,
                               options->min_rows);
    if (recipe->space.scale != given->space.scale)
        g_string_append_printf(text, " --scale %s%s", recipe->space.scale == SCALE_Z ? "z" : "none",
                               g_strcmp0(recipe->space.log, "all") == 0 ? " --log all" : "");
    if (recipe->space.kind == SPACE_MAP)
        g_string_append(text, " --space map");
    return g_string_free(text, FALSE);
}

static char *explain(const GArray *candidates, const Candidate *winner, const Recipe *given)
{
    GString *text = g_string_new(evidence_in_words(winner->evidence));
    const Recipe *recipe = &winner->recipe;
    bool lacking = evidence_confidence(winner->evidence) == CONFIDENCE_NONE;
    if (recipe->space.kind == SPACE_MAP && !lacking)
        g_string_append(text, " That is on a map, which widens gaps.");
    const Candidate *second = best_supported(candidates, winner);
    if (candidates->len == 1) {
        if (recipe_takes_k(recipe) && winner->last_k > 2)
            g_string_append_printf(text, " No other k up to %zu has %s%s.", winner->last_k,
                                   recipe->method->criterion ? "a lower " : "more support",
                                   recipe->method->criterion ? recipe->method->criterion : "");
    } else if (lacking) {
        g_string_append(text, " No other method or k that was tried does better.");
    } else if (!second) {
        g_string_append(text, " Every method that was tried finds the same.");
    } else {
        g_autofree char *options = options_that_repeat(&second->recipe, given);
        g_string_append_printf(
            text, " No other method or k that was tried does better; second came %s.", options);
    }
    return g_string_free(text, FALSE);
}

static void candidate_clear(void *data)
{
    Candidate *candidate = data;
    g_clear_pointer(&candidate->clustering, clustering_unref);
    analysis_unref(candidate->analysis);
}

bool choice_make(Study *study, Job *job, GError **error)
{
    Choice *choice = &study->choice;
    Analysis **analysis = &study->analysis;
    const TaskOptions *options = &study->options;
    choice->notices = g_ptr_array_new_with_free_func(g_free);
    g_auto(Recipe) given = analysis_recipe(*analysis);
    if (!choose_data(analysis, options, choice->notices, job_part(job, 0, 0.1), error))
        return false;
    Recipe best = trial_recipe(&(*analysis)->recipe, given.options.k);
    if (options->kept & KEEP_METHOD && recipe_takes_k(&best) && best.options.k > 0)
        return prepare(analysis, &best, job, error);

    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, candidate_clear);
    if (!try_spaces(candidates, *analysis, options, job_part(job, 0.1, 1), error))
        return false;
    const Candidate *winner = winner_of(candidates);
    choice->judged = true;
    choice->confidence =
        MIN(evidence_confidence(winner->evidence),
            winner->recipe.space.kind == SPACE_MAP ? CONFIDENCE_WEAK : CONFIDENCE_CLEAR);
    choice->reason = explain(candidates, winner, &given);
    choice->options = options_that_repeat(&winner->recipe, &given);
    for (guint i = 0; i < candidates->len; i++)
        choice->last_k = MAX(choice->last_k, g_array_index(candidates, Candidate, i).last_k);

    analysis_unref(*analysis);
    *analysis = analysis_ref(winner->analysis);
    return winner->analysis->stage == STAGE_DONE || prepare(analysis, &winner->recipe, job, error);
}
