// kreel export: a picture for each k and each list of features, from one reading of the file.
#include "cli/commands/commands.h"

#include "cli/outputs.h"

// Replaces `analysis` with the one for picture `number`, which shares what it can of it.
static bool advance_to(CommandContext *context, Analysis **analysis, guint number, Stage until,
                       GError **error)
{
    const Arguments *arguments = context->arguments;
    g_auto(Recipe) recipe = analysis_recipe(*analysis);
    recipe.dataset.features = arguments->feature_lists->pdata[number / arguments->ks->len];
    recipe.options.k = g_array_index(arguments->ks, size_t, number % arguments->ks->len);
    Analysis *next = analysis_new(&recipe, (*analysis)->method, true, *analysis);
    analysis_unref(*analysis);
    *analysis = next;
    return context_advance(context, next, until, error);
}

static bool export_one(CommandContext *context, Analysis *analysis, const char *path,
                       GError **error)
{
    if (analysis->method->warn)
        analysis->method->warn(&analysis->fit, false);
    if (!output_write_picture(context, analysis, path, error))
        return false;
    output_announce(context, path);
    return output_write_data(context, analysis, error);
}

bool command_export(CommandContext *context, GError **error)
{
    guint count = context->arguments->feature_lists->len * context->arguments->ks->len;
    g_autoptr(Analysis) analysis = context_open(context, error);
    g_autofree const char **paths = g_new0(const char *, count);
    for (guint i = 0; i < count; i++) {
        if (analysis && advance_to(context, &analysis, i, STAGE_PREPARE, error))
            paths[i] = output_claim_picture(context, analysis, error);
        if (!paths[i])
            return false;
    }
    for (guint i = 0; i < count; i++) {
        if (!advance_to(context, &analysis, i, STAGE_DONE, error) ||
            !export_one(context, analysis, paths[i], error))
            return false;
    }
    return true;
}
