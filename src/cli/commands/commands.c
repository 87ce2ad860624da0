// The table of commands, and the choice among them.
#include "cli/commands/commands.h"

#include "cli/interrupt.h"
#include "cli/outputs.h"

#include <errno.h>
#include <glib/gstdio.h>

// One analysis, with its report and whatever files are asked for.
static bool command_analyse(CommandContext *context, GError **error)
{
    const Arguments *arguments = context->arguments;
    g_autoptr(Analysis) analysis = context_open(context, &arguments->recipe, error);
    // A task's picture is not named after the features, which it may be yet to choose.
    if (!analysis ||
        (!arguments_task(arguments) && !context_advance(context, analysis, STAGE_PREPARE, error)))
        return false;
    const char *extensions[] = {arguments_extension(arguments), ".svg"};
    const char *pictures[G_N_ELEMENTS(extensions) + 1] = {0};
    int count = arguments_fill_folder(arguments) ? 2 : arguments_export(arguments);
    for (int i = 0; i < count; i++) {
        pictures[i] = output_claim_picture(context, analysis, extensions[i], error);
        if (!pictures[i])
            return false;
    }
    g_autoptr(Study) study = context_study(context, analysis, error);
    if (!study || !output_write(context, study, pictures, error) ||
        !context_report(context, study, error))
        return false;
    output_announce(context, pictures);
    return true;
}

static bool command_check(CommandContext *context, GError **error)
{
    bool is_class = g_file_test(context->arguments->task_options.answer, G_FILE_TEST_IS_DIR);
    return (is_class ? command_mark : command_analyse)(context, error);
}

static void tree_defaults(Recipe *recipe)
{
    recipe->method = &tree_method;
    recipe->space.kind = SPACE_FULL;
    recipe->options.k = 0;
}

static void sweep_defaults(Recipe *recipe)
{
    recipe->space.kind = SPACE_FULL;
    recipe->space.log = "auto";
    recipe->options.covariance = COVARIANCE_AUTO;
}

static void compare_defaults(Recipe *recipe)
{
    sweep_defaults(recipe);
    recipe->options.k = 0;
}

static void cluster_defaults(Recipe *recipe)
{
    compare_defaults(recipe);
    recipe->method = NULL; // auto
}

// The answer says how many clusters there are.
static void check_defaults(Recipe *recipe)
{
    recipe->options.k = 0;
}

const CommandInfo command_table[COMMAND_COUNT] = {
    [COMMAND_WINDOW] = {.name = "", .summary = "watch k-means, or another method, in a window"},
    [COMMAND_CLUSTER] = {.name = "cluster",
                         .summary = "find the best clusters in your data, and explain them",
                         .perform = command_analyse,
                         .set_defaults = cluster_defaults,
                         .page = PAGE_RESULT,
                         .task = &result_task,
                         .chooses = true,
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
                      .file_stem = "tree"},
    [COMMAND_SWEEP] = {.name = "sweep",
                       .summary = "score each k, and suggest one",
                       .perform = command_analyse,
                       .set_defaults = sweep_defaults,
                       .page = PAGE_SWEEP,
                       .task = &sweep_task,
                       .sweeps = true},
    [COMMAND_COMPARE] = {.name = "compare",
                         .summary = "run methods, seeds or settings side by side",
                         .perform = command_analyse,
                         .set_defaults = compare_defaults,
                         .page = PAGE_COMPARE,
                         .task = &compare_task,
                         .sweeps = true,
                         .solves = true},
    [COMMAND_CHECK] = {.name = "check",
                       .summary = "say why your own k-means gives another result",
                       .perform = command_check,
                       .set_defaults = check_defaults,
                       .task = &check_task},
    [COMMAND_APPLY] = {.name = "apply",
                       .summary = "put new rows into saved clusters",
                       .perform = command_apply,
                       .applies = true},
    [COMMAND_INSPECT] = {.name = "inspect",
                         .summary = "show how a file is read",
                         .perform = command_inspect},
};

static bool open_window(const Arguments *arguments, Job *job, GError **error)
{
    WindowOptions options = {
        .recipe = &arguments->recipe,
        .task_options = arguments->task_options,
        .view = arguments->view,
        .page = command_table[arguments->command].page,
        .paused = arguments->paused,
        .timing = arguments->timing,
        .renderer = arguments->renderer,
        .format = arguments->format,
        .codec = arguments->codec,
        .folder = arguments->output,
        .command_line = reproduce_command,
    };
    interrupt_defer(true); // the window may be exporting at any moment
    return window_run(&options, job, error);
}

static bool perform(const Arguments *arguments, Job *job, GError **error)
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

// Lists in `made` the folders on the way that are new, from the deepest.
static bool make_folder(const char *path, GPtrArray *made, GError **error)
{
    char *folder = g_strdup(path);
    while (!g_file_test(folder, G_FILE_TEST_EXISTS) &&
           !g_ptr_array_find_with_equal_func(made, folder, g_str_equal, NULL)) {
        g_ptr_array_add(made, folder);
        folder = g_path_get_dirname(folder);
    }
    g_free(folder);
    return g_mkdir_with_parents(path, 0777) == 0 ||
           fail(error, "cannot make the folder %s: %s", path, g_strerror(errno));
}

bool command_perform(const Arguments *arguments, Job *job, GError **error)
{
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    bool has_folder = arguments->output && arguments->output_is_folder;
    bool done = (!has_folder || make_folder(arguments->output, made, error)) &&
                perform(arguments, job, error);
    for (guint i = 0; !done && i < made->len; i++)
        g_rmdir(made->pdata[i]); // which leaves one that has a file in it
    return done;
}
