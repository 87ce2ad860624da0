// The result of an analysis, explained, as a task.
#include "report/console.h"
#include "task/solution/explanation.h"

enum { MOST_LOGS_NAMED = 4 };

static void append_logs(GString *text, const Preparation *preparation)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < preparation->features; i++)
        if (log_scale_used(preparation->logs[i]))
            g_ptr_array_add(names, preparation->names[i]);
    g_autofree char *list = text_list((const char *const *)names->pdata, names->len, " and ");
    if (names->len > MOST_LOGS_NAMED)
        g_string_append_printf(text, "; %s of them on a log scale",
                               names->len == preparation->features ? "all"
                                                                   : text_count(names->len).text);
    else if (names->len > 0)
        g_string_append_printf(text, "; %s on a log scale", list);
}

char *result_describe(const Analysis *analysis)
{
    const Space *space = analysis->fit.space;
    size_t features = space->dataset->values.columns;
    g_autofree char *method = analysis->recipe.method->describe(analysis_own_fit(analysis));
    GString *text = g_string_new(method);
    g_string_append_printf(text, " in %s%s%s, ",
                           space_is_map(space) ? "a t-SNE map of "
                           : space->reduced    ? "three components of "
                                               : "",
                           space->dataset->all_features && features > 2 ? "all " : "",
                           text_counted(features, "feature").text);
    if (space->options.distance != DISTANCE_EUCLIDEAN)
        g_string_append_printf(text, "by %s distance", DISTANCE_NAMES[space->options.distance]);
    else
        g_string_append(text,
                        space->options.scale == SCALE_Z ? "standardised" : "not standardised");
    append_logs(text, &space->preparation);
    if (analysis_sample_rows(analysis))
        g_string_append_printf(text,
                               "; on a sample of %s rows, and the rest joined the nearest of those",
                               text_count(analysis_sample_rows(analysis)).text);
    return g_string_free(text, FALSE);
}

static void *perform(const Study *study, Job *job, GError **error)
{
    Analysis *analysis = study->analysis;
    if (!analysis_advance(analysis, STAGE_DONE, job_part(job, 0, 0.6), error))
        return NULL;
    job_describe(job, "Explaining the clusters");
    return study->options.labels_only ? g_new0(Explanation, 1)
                                      : explanation_new(study, job_part(job, 0.6, 1), error);
}

// The method's own report is never printed.
static void warn(const Study *study, bool printed)
{
    const Analysis *analysis = study->analysis;
    if (analysis->recipe.method->warn)
        analysis->recipe.method->warn(analysis_own_fit(analysis), false);
    if (!printed && analysis_sample_rows(analysis))
        console_notice("clustered a sample of %s rows, and the rest joined the nearest of those",
                       text_count(analysis_sample_rows(analysis)).text);
    if (printed || !study->choice.judged)
        return;
    if (study_confidence_is(study, CONFIDENCE_NONE))
        console_notice("the rows show no clear clusters; %s is only the best guess",
                       study->choice.options);
    else
        console_notice("chose %s (%s)", study->choice.options,
                       CONFIDENCE_NAMES[study->choice.confidence]);
}

const Task result_task = {
    .name = "result",
    .activity = "Clustering",
    .perform = perform,
    .free_findings = (GDestroyNotify)explanation_free,
    .print = result_print,
    .print_json = result_print_json,
    .warn = warn,
};
