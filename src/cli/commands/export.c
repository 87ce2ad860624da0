// kreel export: a picture for each k and each list of features, from one reading of the file.
#include "cli/commands/commands.h"

#include "cli/outputs.h"
#include "util/equal_rows.h"

// Replaces `analysis` with the one for picture `number`, which shares what it can of it.
static bool advance_to(CommandContext *context, Analysis **analysis, guint number, Stage until,
                       GError **error)
{
    const Arguments *arguments = context->arguments;
    g_auto(Recipe) recipe = analysis_recipe(*analysis);
    recipe.dataset.features = arguments->feature_lists->pdata[number / arguments->ks->len];
    recipe.options.k = g_array_index(arguments->ks, size_t, number % arguments->ks->len);
    Analysis *next = analysis_new(&recipe, true, *analysis);
    analysis_unref(*analysis);
    *analysis = next;
    return context_advance(context, next, until, error);
}

// Fails now, before any picture is written, if this one's rows cannot be prepared or are too few.
static bool check_ahead(CommandContext *context, Analysis *analysis, GError **error)
{
    if (!context_advance(context, analysis, STAGE_START, error))
        return false;
    size_t k = analysis->recipe.options.k;
    bool has_rows = distinct_rows(analysis->fit.space->points, k, context->job) == k;
    // Whether that matters, and how to say so, is for the method to know.
    return has_rows || context_advance(context, analysis, STAGE_DONE, error);
}

static bool export_one(CommandContext *context, Analysis *analysis, const char *path,
                       GError **error)
{
    const char *const paths[] = {path, NULL};
    if (analysis->recipe.method->warn)
        analysis->recipe.method->warn(&analysis->fit, false);
    g_autoptr(Study) study = context_study(context, analysis, error);
    if (!study || !output_write(context, study, paths, error))
        return false;
    output_announce(context, paths);
    return true;
}

bool command_export(CommandContext *context, GError **error)
{
    const Arguments *arguments = context->arguments;
    g_autoptr(Analysis) analysis = context_open(context, &arguments->recipe, error);
    if (!analysis)
        return false;
    guint count = arguments->feature_lists->len * arguments->ks->len;
    g_autofree const char **paths = g_new0(const char *, count);
    for (guint i = 0; i < count; i++) {
        if (!advance_to(context, &analysis, i, STAGE_PREPARE, error))
            return false;
        paths[i] = output_claim_picture(context, analysis, arguments_extension(arguments), error);
        if (!paths[i] || (i > 0 && !check_ahead(context, analysis, error)))
            return false;
    }
    for (guint i = 0; i < count; i++) {
        if (!advance_to(context, &analysis, i, STAGE_DONE, error) ||
            !export_one(context, analysis, paths[i], error))
            return false;
    }
    return true;
}
