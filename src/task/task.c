#include "task/task.h"

#include "task/choose/choice.h"

// Well within the 255 bytes that file systems allow a name.
enum { LONGEST_FEATURE_LIST = 160, DIGEST_LENGTH = 8 };

// A method's own scene and report need its state for every row.
static bool start_on_all_rows(Study *study, Job *job, GError **error)
{
    const Analysis *given = study->analysis;
    if (given->may_sample && (given->stage <= STAGE_START || given->sample.sampled)) {
        g_autoptr(Analysis) sampling = study->analysis;
        g_auto(Recipe) recipe = analysis_recipe(sampling);
        study->analysis = analysis_new(&recipe, sampling->with_view, sampling);
    }
    return analysis_advance(study->analysis, STAGE_COMPUTE, job, error);
}

Study *study_new(Analysis *analysis, const Task *task, const TaskOptions *options, Job *job,
                 GError **error)
{
    g_autoptr(Study) study = g_atomic_rc_box_new(Study);
    *study = (Study){.analysis = analysis_ref(analysis), .task = task, .options = *options};
    Job *rest = task ? job_stage(job, PREPARED_SHARE, 1, task->activity) : job;
    double chosen = options->choose ? 0.5 : 0;
    if (options->choose && !choice_make(study, job_stage(rest, 0, chosen, "Choosing"), error))
        return NULL;
    if (task)
        study->findings = task->perform(study, job_part(rest, chosen, 1), error);
    bool done = task ? study->findings != NULL : start_on_all_rows(study, job, error);
    return done ? g_steal_pointer(&study) : NULL;
}

Study *study_ref(Study *study)
{
    return g_atomic_rc_box_acquire(study);
}

static void study_clear(void *data)
{
    Study *study = data;
    if (study->findings)
        study->task->free_findings(study->findings);
    g_clear_pointer(&study->choice.notices, g_ptr_array_unref);
    g_free(study->choice.reason);
    g_free(study->choice.options);
    analysis_unref(study->analysis);
}

void study_unref(Study *study)
{
    g_atomic_rc_box_release_full(study, study_clear);
}

unsigned task_uses(const Task *task, const Recipe *recipe, const TaskOptions *options)
{
    return task && task->uses ? task->uses(recipe, options) : recipe->method->uses;
}

// Keeps the first numbers, and adds a digest of them all so that different lists stay apart.
static void shorten_list(GString *list)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, list->str, -1);
    const char *cut = g_strrstr_len(list->str, LONGEST_FEATURE_LIST, "_");
    g_string_truncate(list, cut - list->str);
    g_string_append_printf(list, "_etc_%.*s", DIGEST_LENGTH, digest);
}

char *task_file_name(const Task *task, const Analysis *analysis, const char *ending)
{
    if (task)
        return g_strconcat(task->name, ending, NULL);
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
