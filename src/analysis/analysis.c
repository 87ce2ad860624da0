#include "analysis/analysis.h"

#include "method/classifier.h"
#include "util/equal_rows.h"
#include "util/keyed.h"
#include "util/memory.h"

// In more dimensions than these a k-d tree rules out few pairs of rows, and time grows as the
// square of the rows: seconds at the limit, and minutes at ten times as many.
enum { MOST_SEARCHABLE_DIMENSIONS = 8, MOST_ROWS_UNSAMPLED = 30000, SAMPLE_ROWS = 10000 };

static void *make_clustering(void *subject, size_t step)
{
    const Analysis *analysis = subject;
    g_autoptr(Clustering) own =
        analysis->recipe.method->clustering(analysis_own_fit(analysis), step);
    if (!analysis->sample.sampled)
        return g_steal_pointer(&own);
    Clustering *whole = trial_rows_extend(&analysis->sample, analysis->fit.space, own, NULL);
    g_assert(whole);
    return whole;
}

// The first stage that is left to do.
static Stage share(Analysis *analysis, const Analysis *earlier)
{
    const Recipe *own = &analysis->recipe, *other = earlier ? &earlier->recipe : NULL;
    if (!own->source.table)
        return STAGE_READ;
    analysis->table = table_ref(own->source.table);
    if (!earlier || earlier->stage <= STAGE_CHOOSE || earlier->table != analysis->table ||
        g_strcmp0(own->dataset.features, other->dataset.features) != 0 ||
        g_strcmp0(own->dataset.rows, other->dataset.rows) != 0 ||
        own->dataset.missing != other->dataset.missing)
        return STAGE_CHOOSE;
    analysis->dataset = dataset_ref(earlier->dataset);
    if (earlier->stage <= STAGE_PREPARE || earlier->with_view != analysis->with_view ||
        !space_options_equal(&own->space, &other->space))
        return STAGE_PREPARE;
    analysis->fit.space = space_ref(earlier->fit.space);
    return STAGE_START;
}

Analysis *analysis_new(const Recipe *recipe, bool with_view, const Analysis *earlier)
{
    Analysis *analysis = g_atomic_rc_box_new0(Analysis);
    analysis->recipe = recipe_copy(recipe);
    analysis->with_view = with_view;
    analysis->fit.recipe = analysis->sample_fit.recipe = &analysis->recipe;
    analysis->stage = share(analysis, earlier);
    return analysis;
}

Analysis *analysis_ref(Analysis *analysis)
{
    return g_atomic_rc_box_acquire(analysis);
}

static void analysis_clear(void *data)
{
    Analysis *analysis = data;
    memo_clear(&analysis->clusterings);
    g_clear_pointer(&analysis->result, clustering_unref);
    g_free(analysis->fit.numbers);
    trial_clear(&analysis->fit);
    trial_clear(&analysis->sample_fit);
    trial_rows_clear(&analysis->sample);
    g_clear_pointer(&analysis->fit.space, space_unref);
    g_clear_pointer(&analysis->dataset, dataset_unref);
    g_clear_pointer(&analysis->table, table_unref);
    recipe_clear(&analysis->recipe);
}

void analysis_unref(Analysis *analysis)
{
    g_atomic_rc_box_release_full(analysis, analysis_clear);
}

static bool check_colours(const Analysis *analysis, const Job *job, GError **error)
{
    const Recipe *recipe = &analysis->recipe;
    if (!space_is_picture(analysis->fit.space) || !(recipe->method->uses & USES_K))
        return true;
    size_t colours = distinct_rows(analysis->fit.space->points, recipe->options.k, job);
    return job_continues(job, error) &&
           (colours == recipe->options.k ||
            fail(error, "k is %s, but the picture has only %s: choose k up to that",
                 text_count(recipe->options.k).text, text_counted(colours, "colour").text));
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

static bool set_result(Analysis *analysis, GError **error)
{
    Fit *fit = &analysis->fit;
    Clustering *own = fit->result;
    if (!own || !analysis->recipe.by_size) {
        analysis->result = own ? clustering_ref(own) : NULL;
        return true;
    }
    fit->numbers = number_by_size(own);
    Observations observations = space_observations(fit->space);
    uint32_t *labels = memory_new(uint32_t, observations.points.rows, error);
    if (!labels)
        return false;
    for (size_t row = 0; row < observations.points.rows; row++)
        labels[row] = fit->numbers[own->labels[row]];
    g_auto(Matrix) centres = matrix_new(own->k, own->centres.columns);
    for (size_t cluster = 0; cluster < own->k; cluster++)
        matrix_set_row(centres, fit->numbers[cluster], matrix_row(own->centres, cluster));
    analysis->result = clustering_of_labels(observations, labels, own->k, &centres);
    analysis->result->centres_are_means = own->centres_are_means;
    analysis->result->converged = own->converged;
    return true;
}

// A height or a radius that was given is one among all the rows.
static bool wants_sample(const Analysis *analysis)
{
    const Method *method = analysis->recipe.method;
    Matrix points = analysis->fit.space->points;
    MethodOptions options = analysis->recipe.options;
    bool slow = points.rows > MOST_ROWS_UNSAMPLED && points.columns > MOST_SEARCHABLE_DIMENSIONS;
    bool refused = method->uses & USES_LINKAGE && points.rows > tree_row_limit(options.linkage);
    return analysis->may_sample && method->has & HAS_NEIGHBOURS && (slow || refused) &&
           isnan(options.height) && (!method->thin || method->thin(&options, points.rows, 1));
}

// The other rows are placed as a model of the sample places them, so that the two agree.
static bool start(Analysis *analysis, Job *job, GError **error)
{
    Fit *fit = &analysis->fit;
    TrialRows *sample = &analysis->sample;
    if (wants_sample(analysis) &&
        !trial_rows_sample(sample, fit->space, SAMPLE_ROWS, fit->recipe->options.k, job, error))
        return false;
    if (!sample->sampled)
        return fit->recipe->method->start(fit, job, error);
    analysis->sample_fit.space = sample->space;
    if (!trial_run(&analysis->sample_fit, job_part(job, 0, 0.4), error))
        return false;
    sample->nearest =
        saved_rows_nearest(&analysis->sample_fit, fit->space->points, job_part(job, 0.4, 1), error);
    if (sample->nearest)
        fit->result = trial_rows_extend(sample, fit->space, analysis->sample_fit.result, error);
    return fit->result != NULL;
}

static bool do_stage(Analysis *analysis, Job *job, GError **error)
{
    const Recipe *recipe = &analysis->recipe;
    const Method *method = analysis->recipe.method;
    Fit *fit = &analysis->fit;
    switch (atomic_load(&analysis->stage)) {
    case STAGE_READ:
        analysis->table = recipe_read_table(recipe, job, error);
        return analysis->table != NULL;
    case STAGE_CHOOSE:
        analysis->dataset = dataset_new(analysis->table, &recipe->dataset, error);
        return analysis->dataset != NULL;
    case STAGE_PREPARE:
        fit->space = space_new(analysis->dataset, &recipe->space, analysis->with_view, job, error);
        return fit->space != NULL;
    case STAGE_START:
        return check_colours(analysis, job, error) && start(analysis, job, error);
    default:
        return (!method->compute || method->compute(fit, job, error)) &&
               set_result(analysis, error);
    }
}

bool analysis_advance(Analysis *analysis, Stage until, Job *job, GError **error)
{
    static const char *const activities[] = {"Reading", "Preparing", "Preparing", "Clustering",
                                             "Clustering"};
    // Where each stage begins on a bar.
    const double shares[] = {
        0, 0.1, 0.1, PREPARED_SHARE, analysis->recipe.method->compute ? 0.25 : 1, 1};
    for (; analysis->stage < until; analysis->stage++) {
        Stage stage = analysis->stage;
        if (!do_stage(analysis, job_stage(job, shares[stage], shares[stage + 1], activities[stage]),
                      error))
            return false;
    }
    return true;
}

Recipe analysis_recipe(const Analysis *analysis)
{
    Recipe recipe = recipe_copy(&analysis->recipe);
    if (!recipe.source.table && analysis->stage > STAGE_READ)
        recipe.source.table = table_ref(analysis->table);
    return recipe;
}

size_t analysis_steps(const Analysis *analysis)
{
    return analysis->stage > STAGE_START
               ? analysis->recipe.method->steps(analysis_own_fit(analysis))
               : 0;
}

Clustering *analysis_clustering(Analysis *analysis, size_t step)
{
    static const MemoType type = {make_clustering, (GDestroyNotify)clustering_unref};
    g_autoptr(MemoEntry) entry = memo_get(&analysis->clusterings, &type, analysis, step);
    return clustering_ref(entry->value);
}
