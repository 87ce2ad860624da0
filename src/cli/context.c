#include "cli/context.h"

#include "method/summary.h"
#include "report/console.h"
#include "report/text_table.h"
#include "util/system.h"

static const char *const lap_names[LAP_COUNT] = {"read", "prepare", "cluster", "write"};

double context_work_share(const CommandContext *context)
{
    return arguments_export(context->arguments) && !context->arguments->still ? 0.2 : 0.7;
}

void context_begin_run(CommandContext *context, Job *all, guint run)
{
    double runs = arguments_runs(context->arguments);
    job_init_part(&context->run, all, run / runs, (run + 1) / runs);
    job_init_part(&context->work, &context->run, 0, context_work_share(context));
}

CommandContext context_new(const Arguments *arguments, Job *job)
{
    CommandContext context = {
        .arguments = arguments,
        .job = job,
        .claims = g_ptr_array_new_with_free_func(g_free),
        .files = g_ptr_array_new_with_free_func((GDestroyNotify)outfile_free),
        .said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .lap_started = g_get_monotonic_time(),
    };
    context_begin_run(&context, job, 0);
    return context;
}

void context_clear(CommandContext *context)
{
    g_clear_pointer(&context->table, table_unref);
    g_ptr_array_unref(context->claims);
    g_ptr_array_unref(context->files);
    g_hash_table_unref(context->said);
}

void context_lap(CommandContext *context, Lap lap)
{
    gint64 now = g_get_monotonic_time();
    context->seconds[lap] += (double)(now - context->lap_started) / G_USEC_PER_SEC;
    context->lap_started = now;
}

void context_print_timing(const CommandContext *context)
{
    g_autoptr(GString) line = g_string_new("timing:");
    for (Lap lap = 0; lap < LAP_COUNT; lap++) {
        if (context->seconds[lap] > 0)
            g_string_append_printf(line, "%s %s %s s", lap ? "," : "", lap_names[lap],
                                   cell_fixed(context->seconds[lap], 4).text);
    }
    if (context->frames > 0)
        g_string_append_printf(line, " (%zu frame%s)", context->frames,
                               text_plural(context->frames));
    console_notice("%s", line->str);
}

static void say(CommandContext *context, const char *notice)
{
    if (g_hash_table_add(context->said, g_strdup(notice)))
        console_notice("%s", notice);
}

void context_say(CommandContext *context, const GPtrArray *notices)
{
    for (guint i = 0; notices && i < notices->len; i++)
        say(context, notices->pdata[i]);
}

// Tells what is new of the stages that are done. What cannot be shown is no error, since one of
// several videos may have what another lacks.
static void say_notices(CommandContext *context, const Analysis *analysis)
{
    const Arguments *arguments = context->arguments;
    const View *view = &arguments->view;
    const Space *space = analysis->fit.space;
    context_say(context, analysis->table->notices);
    context_say(context, analysis->dataset ? analysis->dataset->notices : NULL);
    if (!space)
        return;
    context_say(context, space->notices);
    if (view->spokes &&
        (arguments_task(arguments) || !(analysis->recipe.method->has & HAS_CENTRES)))
        say(context, "--show lines: only a run of k-means or of a mixture has them");
    if (view->by_class && !space->dataset->classes)
        say(context, "--show classes: the rows have no classes; name their column with --label");
    if (view->intro && space_shows_features(space) && space->options.scale == SCALE_NONE)
        say(context, "--intro: the rows are neither standardised nor turned, so there is none");
    if (view->loadings && !space->loadings)
        say(context, "--show loadings: with three features or fewer, there is no PCA");
    if (arguments->extras.components && space_shows_features(space))
        say(context, "--with-components: with three features or fewer, there is no PCA");
}

bool context_advance(CommandContext *context, Analysis *analysis, Stage until, GError **error)
{
    for (Stage stage = analysis->stage; stage < until; stage++) {
        // A bar would be drawn over what is being typed.
        bool typed = stage == STAGE_READ && g_strcmp0(analysis->recipe.source.path, "-") == 0 &&
                     system_is_terminal(stdin);
        Progress *bar = typed ? NULL : progress_new(context->job);
        bool done = analysis_advance(analysis, stage + 1, &context->work, error);
        g_clear_pointer(&bar, progress_free);
        if (!done)
            return false;
        say_notices(context, analysis);
        context_lap(context, stage == STAGE_READ      ? LAP_READ
                             : stage <= STAGE_PREPARE ? LAP_PREPARE
                                                      : LAP_CLUSTER);
    }
    return true;
}

Analysis *context_open(CommandContext *context, const Recipe *recipe, GError **error)
{
    const Arguments *arguments = context->arguments;
    bool with_view = arguments_export(arguments) || arguments->extras.components;
    g_autoptr(Analysis) analysis = analysis_new(recipe, with_view, NULL);
    if (!context_advance(context, analysis, STAGE_CHOOSE, error))
        return NULL;
    context->table = table_ref(analysis->table);
    return output_claim_data(context, error) ? g_steal_pointer(&analysis) : NULL;
}

Study *context_study(CommandContext *context, Analysis *analysis, GError **error)
{
    bool chooses = context->arguments->task_options.choose;
    if (!chooses && !context_advance(context, analysis, STAGE_START, error))
        return NULL;
    const Task *task = arguments_task(context->arguments);
    Progress *bar = progress_new(context->job);
    g_autoptr(Study) study =
        study_new(analysis, task, &context->arguments->task_options, &context->work, error);
    bool done =
        study && (task || analysis_advance(study->analysis, STAGE_DONE, &context->work, error));
    g_clear_pointer(&bar, progress_free);
    context_lap(context, LAP_CLUSTER);
    if (done && chooses) {
        context_say(context, study->choice.notices);
        say_notices(context, study->analysis);
    }
    return done ? g_steal_pointer(&study) : NULL;
}

static void print_json(const CommandContext *context, const Study *study)
{
    const Analysis *analysis = study->analysis;
    json_report_open("input", summary_json_input(analysis->dataset));
    const Map *map = &analysis->fit.space->map;
    if (space_is_map(analysis->fit.space))
        json_report_member("map",
                           json_pack("{sf so sf sf}", "perplexity", map->perplexity, "mapped_rows",
                                     json_of_count(map->mapped), "neighbours_kept", map->kept,
                                     "neighbours_kept_by_pca", map->kept_by_pca));
    if (study->task)
        study->task->print_json(study);
    else
        analysis->recipe.method->print_json(&analysis->fit);
    if (context->arguments->timing) {
        json_t *timing = json_object();
        for (Lap lap = 0; lap <= (context->claims->len > 0 ? LAP_WRITE : LAP_CLUSTER); lap++)
            json_object_set_new(timing, lap_names[lap], json_of_number(context->seconds[lap]));
        json_report_member("timing", timing);
    }
    json_report_close();
}

bool context_report(CommandContext *context, const Study *study, GError **error)
{
    const Analysis *analysis = study->analysis;
    const Task *task = study->task;
    const Arguments *arguments = context->arguments;
    const Method *method = analysis->recipe.method;
    bool printed = arguments_want_summary(arguments) && arguments->command != COMMAND_EXPORT;
    if (task && task->warn)
        task->warn(study, printed);
    if (!task && method->warn)
        method->warn(&analysis->fit, printed);
    if (arguments->json)
        print_json(context, study);
    if (task && printed)
        task->print(study);
    ReportStyle style = arguments->newick             ? REPORT_NEWICK
                        : arguments->trace            ? REPORT_TRACE
                        : arguments_export(arguments) ? REPORT_BESIDE_PICTURE
                                                      : REPORT_SUMMARY;
    return task || (!printed && !arguments->newick) ||
           method->print(&analysis->fit, style,
                         job_stage(&context->run, WRITTEN_SHARE, 1, "Scoring"), error);
}
