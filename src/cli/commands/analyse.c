// Most commands: an analysis, with its report and whatever files are asked for. Export makes a run
// of it for each k and each list of features, from one reading of the file.
#include "cli/commands/commands.h"

#include "util/equal_rows.h"

// Replaces `analysis` with that of one of several runs, which shares what it can of it.
static void turn_to_run(const Arguments *arguments, Analysis **analysis, guint run)
{
    if (arguments_runs(arguments) == 1)
        return;
    g_autoptr(Analysis) earlier = *analysis;
    g_auto(Recipe) recipe = analysis_recipe(earlier);
    recipe.dataset.features = arguments->feature_lists->pdata[run / arguments->ks->len];
    recipe.options.k = g_array_index(arguments->ks, size_t, run % arguments->ks->len);
    *analysis = analysis_new(&recipe, true, earlier);
}

// Fails now, before any video is drawn, if this one's rows cannot be prepared or are too few.
static bool check_ahead(CommandContext *context, Analysis *analysis, GError **error)
{
    if (!context_advance(context, analysis, STAGE_START, error))
        return false;
    size_t k = analysis->recipe.options.k;
    bool has_rows = distinct_rows(analysis->fit.space->points, k, context->job) == k;
    // Whether that matters, and how to say so, is for the method to know.
    return has_rows || context_advance(context, analysis, STAGE_DONE, error);
}

static bool claim_run(CommandContext *context, Analysis *analysis, guint run, GError **error)
{
    // A task's picture is not named after the features, which it may be yet to choose.
    return (arguments_task(context->arguments) ||
            context_advance(context, analysis, STAGE_PREPARE, error)) &&
           output_claim_pictures(context, analysis, run, error) &&
           (run == 0 || check_ahead(context, analysis, error));
}

static bool make_run(CommandContext *context, Analysis *analysis, guint run, GError **error)
{
    bool is_last = run + 1 == arguments_runs(context->arguments);
    g_autoptr(Study) study = context_study(context, analysis, error);
    return study && output_write(context, study, run, error) &&
           (!is_last || output_place(context, error)) && context_report(context, study, error);
}

bool command_analyse(CommandContext *context, GError **error)
{
    const Arguments *arguments = context->arguments;
    g_autoptr(Analysis) analysis = context_open(context, &arguments->recipe, error);
    if (!analysis)
        return false;
    guint runs = arguments_runs(arguments);
    for (guint run = 0; run < runs; run++) {
        turn_to_run(arguments, &analysis, run);
        if (!claim_run(context, analysis, run, error))
            return false;
    }
    // Several runs are one stage, so that the time left is that of them all.
    Job *all = runs > 1 ? job_stage(context->job, 0, 1, NULL) : context->job;
    for (guint run = 0; run < runs; run++) {
        job_describe(all, "Clustering");
        context_begin_run(context, all, run);
        turn_to_run(arguments, &analysis, run);
        if (!make_run(context, analysis, run, error))
            return false;
    }
    output_announce(context);
    return true;
}
