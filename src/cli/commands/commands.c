// The table of commands, and the choice among them.
#include "cli/commands/commands.h"

#include "cli/interrupt.h"

#include <errno.h>
#include <glib/gstdio.h>

const CommandInfo command_table[COMMAND_COUNT] = {
    [COMMAND_WINDOW] = {"", .summary = "watch k-means, or another method, in a window"},
    [COMMAND_CLUSTER] = {"cluster",
                         .summary = "find the best clusters in your data, and explain them",
                         PAGE_RESULT, &result_task, .sweeps = true, .solves = true},
    [COMMAND_EXPORT] = {"export", .summary = "write a video of a run, or a still"},
    [COMMAND_RUN] = {"run", .summary = "print the numbers of a run"},
    [COMMAND_TREE] = {"tree", .summary = "cluster bottom-up, and print, draw or film the tree"},
    [COMMAND_SWEEP] = {"sweep", .summary = "score each k, and suggest one", PAGE_SWEEP, &sweep_task,
                       .sweeps = true},
    [COMMAND_COMPARE] = {"compare", .summary = "run methods, seeds or settings side by side",
                         PAGE_COMPARE, &compare_task, .sweeps = true, .solves = true},
    [COMMAND_CHECK] = {"check", .summary = "say why your own k-means gives another result",
                       .task = &check_task},
    [COMMAND_APPLY] = {"apply", .summary = "put new rows into saved clusters"},
    [COMMAND_INSPECT] = {"inspect", .summary = "show how a file is read"},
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
    const char *answer = arguments->task_options.answer;
    bool done = arguments->command == COMMAND_APPLY     ? command_apply(&context, error)
                : arguments->command == COMMAND_INSPECT ? command_inspect(&context, error)
                : answer && g_file_test(answer, G_FILE_TEST_IS_DIR)
                    ? command_mark(&context, error)
                    : command_analyse(&context, error);
    if (done && arguments->timing && !arguments->json)
        context_print_timing(&context);
    return done;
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
