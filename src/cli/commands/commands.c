// The table of commands, and the choice among them.
#include "cli/commands/commands.h"

#include "cli/interrupt.h"
#include "cli/outputs.h"
#include "report/console.h"

static void tree_defaults(Recipe *recipe)
{
    recipe->space.kind = SPACE_FULL;
    recipe->options.k = 0;
}

static void sweep_defaults(Recipe *recipe)
{
    recipe->space.kind = SPACE_FULL;
    recipe->space.log = "auto";
}

static void cluster_defaults(Recipe *recipe)
{
    sweep_defaults(recipe);
    recipe->options.k = 0;
}

// The answer says how many clusters there are.
static void check_defaults(Recipe *recipe)
{
    recipe->options.k = 0;
}

const CommandInfo command_table[COMMAND_COUNT] = {
    [COMMAND_WINDOW] = {.name = "", .summary = "watch k-means, or another method, in a window"},
    [COMMAND_CLUSTER] = {.name = "cluster",
                         .summary = "find the best clusters in your own data, and explain them",
                         .perform = command_analyse,
                         .set_defaults = cluster_defaults,
                         .page = PAGE_RESULT,
                         .sweeps = true,
                         .solves = true,
                         .fills_folder = true},
    [COMMAND_EXPORT] = {.name = "export",
                        .summary = "write a video of a run, or a still",
                        .perform = command_export,
                        .exports = true},
    [COMMAND_RUN] = {.name = "run",
                     .summary = "print the numbers of a run",
                     .perform = command_analyse},
    [COMMAND_TREE] = {.name = "tree",
                      .summary = "cluster bottom-up, and print, draw or film the tree",
                      .perform = command_analyse,
                      .set_defaults = tree_defaults,
                      .page = PAGE_TREE},
    [COMMAND_SWEEP] = {.name = "sweep",
                       .summary = "score each k, and suggest one",
                       .perform = command_analyse,
                       .set_defaults = sweep_defaults,
                       .page = PAGE_SWEEP,
                       .sweeps = true},
    [COMMAND_COMPARE] = {.name = "compare",
                         .summary = "run methods, seeds or settings side by side",
                         .perform = command_analyse,
                         .set_defaults = cluster_defaults,
                         .page = PAGE_COMPARE,
                         .sweeps = true,
                         .solves = true},
    [COMMAND_CHECK] = {.name = "check",
                       .summary = "say why your own k-means gives another result",
                       .perform = command_analyse,
                       .set_defaults = check_defaults,
                       .method = &check_method},
    [COMMAND_APPLY] = {.name = "apply",
                       .summary = "put new rows into saved clusters",
                       .perform = command_apply,
                       .applies = true},
    [COMMAND_INSPECT] = {.name = "inspect",
                         .summary = "show how a file is read",
                         .perform = command_inspect},
};

// Adds the path of each.
static bool claim_pictures(CommandContext *context, const Analysis *analysis, GPtrArray *paths,
                           GError **error)
{
    const Arguments *arguments = context->arguments;
    if (!arguments_export(arguments))
        return true;
    const char *const extensions[] = {arguments_extension(arguments),
                                      arguments_fill_folder(arguments) ? ".svg" : NULL, NULL};
    for (const char *const *extension = extensions; *extension; extension++) {
        const char *path = output_claim_picture_as(context, analysis, *extension, error);
        if (!path)
            return false;
        g_ptr_array_add(paths, (char *)path);
    }
    return true;
}

bool command_analyse(CommandContext *context, GError **error)
{
    g_autoptr(Analysis) analysis = context_open(context, error);
    g_autoptr(GPtrArray) pictures = g_ptr_array_new();
    if (!analysis || !context_advance(context, analysis, STAGE_PREPARE, error) ||
        !claim_pictures(context, analysis, pictures, error) ||
        !context_advance(context, analysis, STAGE_DONE, error))
        return false;
    for (guint i = 0; i < pictures->len; i++)
        if (!output_write_picture(context, analysis, pictures->pdata[i], error))
            return false;
    if (!output_write_data(context, analysis, error) || !context_report(context, analysis, error))
        return false;
    for (guint i = 0; i < pictures->len; i++)
        output_announce(context, pictures->pdata[i]);
    return true;
}

static void tell(const char *text)
{
    console_notice("%s", text);
}

static bool open_window(const Arguments *arguments, Job *job, GError **error)
{
    WindowOptions options = {
        .recipe = &arguments->recipe,
        .view = arguments->view,
        .page = command_table[arguments->command].page,
        .paused = arguments->paused,
        .timing = arguments->timing,
        .renderer = arguments->renderer,
        .format = arguments->format,
        .codec = arguments->codec,
        .folder = arguments->output,
        .notice = tell,
        .command_line = reproduce_command,
    };
    interrupt_defer(true); // the window may be exporting at any moment
    return output_make_folder(arguments, error) && window_run(&options, job, error);
}

bool command_perform(const Arguments *arguments, Job *job, GError **error)
{
    if (arguments->window)
        return open_window(arguments, job, error);
    g_auto(CommandContext) context = context_new(arguments, job);
    if (!command_table[arguments->command].perform(&context, error))
        return false;
    if (arguments->timing && !arguments->json)
        context_print_timing(&context);
    return true;
}
