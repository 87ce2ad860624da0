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

const CommandInfo command_table[COMMAND_COUNT] = {
    [COMMAND_WINDOW] = {.name = "", .summary = "watch k-means in a window"},
    [COMMAND_EXPORT] = {.name = "export",
                        .summary = "write a video of k-means, or a still",
                        .perform = command_export,
                        .exports = true},
    [COMMAND_RUN] = {.name = "run",
                     .summary = "print the numbers of a k-means run",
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
    [COMMAND_INSPECT] = {.name = "inspect",
                         .summary = "show how a file is read",
                         .perform = command_inspect},
};

bool command_analyse(CommandContext *context, GError **error)
{
    g_autoptr(Analysis) analysis = context_open(context, error);
    if (!analysis || !context_advance(context, analysis, STAGE_PREPARE, error))
        return false;
    bool draws = arguments_export(context->arguments);
    const char *picture = draws ? output_claim_picture(context, analysis, error) : NULL;
    if ((draws && !picture) || !context_advance(context, analysis, STAGE_DONE, error) ||
        (draws && !output_write_picture(context, analysis, picture, error)) ||
        !output_write_data(context, analysis, error) || !context_report(context, analysis, error))
        return false;
    if (draws)
        output_announce(context, picture);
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
        .folder = arguments->output ? arguments->output : ".",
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
