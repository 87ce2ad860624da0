#include "task/task.h"

#include "task/choose/choice.h"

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
    study->choice = options->choose ? g_new0(Choice, 1) : NULL;
    if (study->choice && !choice_make(study->choice, &study->analysis, options,
                                      job_stage(rest, 0, chosen, "Choosing"), error))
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
    g_clear_pointer(&study->choice, choice_free);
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

char *task_file_name(const Task *task, const Analysis *analysis, const char *ending)
{
    return task ? g_strconcat(task->name, ending, NULL) : analysis_file_name(analysis, ending);
}
