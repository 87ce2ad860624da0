#include "analysis/analysis.h"

#include "util/equal_rows.h"
#include "util/keyed.h"
#include "util/memory.h"
#include "util/text.h"

// Well within the 255 bytes that file systems allow a name.
enum { LONGEST_FEATURE_LIST = 160, DIGEST_LENGTH = 8 };

static void *make_clustering(void *subject, size_t step)
{
    const Analysis *analysis = subject;
    return analysis->recipe.method->clustering(&analysis->fit, step);
}

static void *ref_clustering(void *clustering)
{
    return clustering_ref(clustering);
}

static const MemoType clusterings = {
    .make = make_clustering, .ref = ref_clustering, .unref = (GDestroyNotify)clustering_unref};

static bool can_share_dataset(const Analysis *analysis, const Analysis *earlier)
{
    const DatasetOptions *own = &analysis->recipe.dataset;
    const DatasetOptions *other = &earlier->recipe.dataset;
    return earlier->stage > STAGE_CHOOSE && earlier->table == analysis->table &&
           g_strcmp0(own->features, other->features) == 0 && own->missing == other->missing &&
           g_strcmp0(own->rows, other->rows) == 0;
}

static bool can_share_space(const Analysis *analysis, const Analysis *earlier)
{
    return earlier->stage > STAGE_PREPARE && earlier->with_view == analysis->with_view &&
           space_options_equal(&analysis->recipe.space, &earlier->recipe.space);
}

// The first stage that is left to do.
static Stage share(Analysis *analysis, const Analysis *earlier)
{
    if (!analysis->recipe.source.table)
        return STAGE_READ;
    analysis->table = table_ref(analysis->recipe.source.table);
    if (!earlier || !can_share_dataset(analysis, earlier))
        return STAGE_CHOOSE;
    analysis->dataset = dataset_ref(earlier->dataset);
    if (!can_share_space(analysis, earlier))
        return STAGE_PREPARE;
    analysis->fit.space = space_ref(earlier->fit.space);
    return STAGE_START;
}

Analysis *analysis_new(const Recipe *recipe, bool with_view, const Analysis *earlier)
{
    Analysis *analysis = g_atomic_rc_box_new0(Analysis);
    analysis->recipe = recipe_copy(recipe);
    analysis->with_view = with_view;
    analysis->fit.recipe = &analysis->recipe;
    analysis->stage = share(analysis, earlier);
    memo_init(&analysis->clusterings, &clusterings, analysis);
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
    g_clear_pointer(&analysis->fit.result, clustering_unref);
    g_clear_pointer(&analysis->fit.state, analysis->recipe.method->free_state);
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
            fail(error, "k is %s, but the picture has only %s colour%s: choose k up to that",
                 text_count(recipe->options.k).text, text_count(colours).text,
                 text_plural(colours)));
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

static bool set_result(Analysis *analysis, GError **error)
{
    Fit *fit = &analysis->fit;
    if (!fit->result)
        return true;
    fit->numbers = analysis->recipe.by_size ? number_by_size(fit->result) : NULL;
    analysis->result = fit->numbers ? renumber(fit, error) : clustering_ref(fit->result);
    return analysis->result != NULL;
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
        return check_colours(analysis, job, error) && method->start(fit, job, error);
    default:
        return (!method->compute || method->compute(fit, job, error)) &&
               set_result(analysis, error);
    }
}

bool analysis_advance(Analysis *analysis, Stage until, Job *job, GError **error)
{
    for (; analysis->stage < until; analysis->stage++) {
        job_report(job, 0, 1);
        if (!do_stage(analysis, job, error))
            return false;
    }
    return true;
}

const char *analysis_activity(const Analysis *analysis)
{
    Stage stage = analysis->stage;
    if (stage == STAGE_READ)
        return "Reading";
    return stage <= STAGE_PREPARE ? "Preparing" : "Clustering";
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
    return analysis->stage > STAGE_START ? analysis->recipe.method->steps(&analysis->fit) : 0;
}

Clustering *analysis_clustering(Analysis *analysis, size_t step)
{
    return memo_get(&analysis->clusterings, step);
}

// Keeps the first numbers, and adds a digest of them all so that different lists stay apart.
static void shorten_list(GString *list)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, list->str, -1);
    const char *cut = g_strrstr_len(list->str, LONGEST_FEATURE_LIST, "_");
    g_string_truncate(list, cut - list->str);
    g_string_append_printf(list, "_etc_%.*s", DIGEST_LENGTH, digest);
}

char *analysis_file_name(const Analysis *analysis, const char *ending)
{
    const Dataset *dataset = analysis->dataset;
    const Method *method = analysis->recipe.method;
    g_autoptr(GString) list = g_string_new(dataset->all_features ? "_all" : "");
    for (size_t i = 0; !dataset->all_features && i < dataset->values.columns; i++)
        g_string_append_printf(list, "_%zu", dataset->features[i] + 1);
    if (list->len > LONGEST_FEATURE_LIST)
        shorten_list(list);
    if (method != USUAL_METHOD)
        g_string_append_printf(list, "_%s", method->name);
    if (!(method->uses & USES_K) || analysis->recipe.options.k == 0)
        return g_strconcat("F", list->str, ending, NULL);
    return g_strdup_printf("K_%zu_F%s%s", analysis->recipe.options.k, list->str, ending);
}
