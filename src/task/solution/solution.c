#include "task/solution/solution.h"

#include "method/trial.h"
#include "util/keyed.h"
#include "util/memory.h"
#include "util/text.h"

enum { MOST_K_UNASKED = 40, MOST_LOGS_NAMED = 4 };

static Sweep *sweep_up_to(size_t last, Space *space, const Recipe *recipe, Job *job, GError **error)
{
    g_autoptr(GArray) ks = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t k = 1; k <= last; k++)
        g_array_append_val(ks, k);
    Recipe wider = *recipe;
    wider.options.ks = ks;
    return sweep_new(space, &wider, job, error);
}

static size_t last_k(const Sweep *sweep)
{
    return sweep->entries[sweep->count - 1].k;
}

// While a larger k may do better, twice as many are tried. Scores that never stop rising, as on
// rows with few different values, tell of no k, and then the first guess stands. Rows that looked
// like noise need clear evidence, since some gaps turn up among enough clusters.
static Sweep *choose_k(Space *space, const Recipe *recipe, Job *job, GError **error)
{
    g_autoptr(Sweep) first = sweep_new(space, recipe, job, error);
    if (!first || !first->cut_short || recipe->options.ks_given)
        return g_steal_pointer(&first);
    Confidence needed = first->confidence == CONFIDENCE_NONE ? CONFIDENCE_CLEAR : first->confidence;
    for (size_t last = 2 * last_k(first); last <= MOST_K_UNASKED; last *= 2) {
        g_autoptr(Sweep) wider = sweep_up_to(last, space, recipe, job, error);
        if (!wider || (!wider->cut_short && wider->confidence >= needed))
            return g_steal_pointer(&wider);
    }
    g_autofree char *reason = first->reason;
    first->reason = g_strdup_printf("%s None up to %d is convincing.", reason, MOST_K_UNASKED);
    return g_steal_pointer(&first);
}

// Equal clusters keep their order, and noise its label.
static uint32_t *number_by_size(const Clustering *clustering)
{
    size_t k = clustering->k;
    g_autofree Keyed *order = g_new(Keyed, k);
    for (uint32_t cluster = 0; cluster < k; cluster++)
        order[cluster] = (Keyed){.value = -(double)clustering->sizes[cluster], .index = cluster};
    keyed_rank(order, k);
    uint32_t *numbers = g_new(uint32_t, k + 1);
    for (uint32_t place = 0; place < k; place++)
        numbers[order[place].index] = place;
    numbers[k] = (uint32_t)k;
    return numbers;
}

static Clustering *renumber(const Fit *fit, GError **error)
{
    const Clustering *own = fit->result;
    Observations observations = space_observations(fit->space);
    uint32_t *labels = memory_new(uint32_t, observations.points.rows, error);
    if (!labels)
        return NULL;
    for (size_t row = 0; row < observations.points.rows; row++)
        labels[row] = fit->numbers[own->labels[row]];
    g_auto(Matrix) centres = matrix_new(own->k, own->centres.columns);
    for (size_t cluster = 0; cluster < own->k; cluster++)
        matrix_set_row(centres, fit->numbers[cluster], matrix_row(own->centres, cluster));
    Clustering *clustering = clustering_of_labels(observations, labels, own->k, &centres);
    clustering->centres_are_means = own->centres_are_means;
    clustering->converged = own->converged;
    return clustering;
}

Solution *solution_new(Space *space, const Recipe *recipe, Job *job, GError **error)
{
    g_autoptr(Solution) solution = g_new0(Solution, 1);
    g_mutex_init(&solution->lock);
    size_t k = recipe->options.k;
    bool by_height = recipe->method->uses & USES_LINKAGE && !isnan(recipe->options.height);
    if (k == 0 && recipe->method->uses & USES_K && !by_height) {
        solution->sweep = choose_k(space, recipe, job, error);
        if (!solution->sweep)
            return NULL;
        k = solution->sweep->best_k;
    }
    solution->recipe = sweep_recipe(recipe, k);
    solution->fit = (Fit){.recipe = &solution->recipe, .space = space};
    if (!trial_run(&solution->fit, job, error))
        return NULL;
    solution->fit.numbers = number_by_size(solution->fit.result);
    solution->clustering = renumber(&solution->fit, error);
    return solution->clustering ? g_steal_pointer(&solution) : NULL;
}

void solution_free(Solution *solution)
{
    g_clear_pointer(&solution->explanation, explanation_free);
    g_mutex_clear(&solution->lock);
    g_clear_pointer(&solution->clustering, clustering_unref);
    g_clear_pointer(&solution->sweep, sweep_free);
    g_free(solution->fit.numbers);
    trial_clear(&solution->fit);
    recipe_clear(&solution->recipe);
    g_free(solution);
}

const Explanation *solution_explain(Solution *solution, Job *job, GError **error)
{
    g_mutex_lock(&solution->lock);
    if (!solution->explanation)
        solution->explanation = explanation_new(solution->fit.space, solution->clustering,
                                                &solution->recipe, job, error);
    const Explanation *explanation = solution->explanation;
    g_mutex_unlock(&solution->lock);
    return explanation;
}

static void append_logs(GString *text, const Preparation *preparation)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < preparation->features; i++)
        if (log_scale_used(preparation->logs[i]))
            g_ptr_array_add(names, preparation->names[i]);
    if (names->len > MOST_LOGS_NAMED)
        g_string_append_printf(text, "; %s of them",
                               names->len == preparation->features ? "all"
                                                                   : text_count(names->len).text);
    for (guint i = 0; i < names->len && names->len <= MOST_LOGS_NAMED; i++) {
        g_string_append(text, i == 0 ? "; " : i + 1 < names->len ? ", " : " and ");
        g_string_append(text, names->pdata[i]);
    }
    if (names->len > 0)
        g_string_append(text, " on a log scale");
}

char *solution_describe(const Solution *solution)
{
    const Space *space = solution->fit.space;
    size_t features = space->dataset->values.columns;
    g_autofree char *method = solution->recipe.method->describe(&solution->fit);
    GString *text = g_string_new(method);
    g_string_append_printf(text, " in %s%s%s feature%s, ",
                           space->reduced ? "three components of " : "",
                           space->dataset->all_features && features > 2 ? "all " : "",
                           text_count(features).text, text_plural(features));
    if (space->options.distance != DISTANCE_EUCLIDEAN)
        g_string_append_printf(text, "by %s distance", DISTANCE_NAMES[space->options.distance]);
    else
        g_string_append(text,
                        space->options.scale == SCALE_Z ? "standardised" : "not standardised");
    append_logs(text, &space->preparation);
    return g_string_free(text, FALSE);
}
