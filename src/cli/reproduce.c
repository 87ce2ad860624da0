// From what the window shows back to a command line.
#include "cli/options.h"

#include <string.h>

static void append_quoted(GString *line, const char *word)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./:@_";
    g_autofree char *quoted = word[strspn(word, plain)] ? g_shell_quote(word) : g_strdup(word);
    g_string_append(line, quoted);
}

static void append_word(GString *line, const char *word)
{
    append_quoted(g_string_append_c(line, ' '), word);
}

// Adds the option to `line`, and its effect to `so_far`, unless that already agrees with `wanted`.
static void append_option(GString *line, const Option *option, const Request *wanted,
                          Request *so_far)
{
    g_autofree char *text = option_format(option, wanted);
    g_autofree char *present = option_format(option, so_far);
    if (!text || g_strcmp0(text, present) == 0)
        return;
    if (!option->argument) {
        append_word(line, option_spelling(option).text);
        option_apply(option, NULL, so_far, NULL);
        return;
    }
    g_auto(GStrv) values = g_strsplit(text, "\n", option->repeats ? -1 : 1);
    for (char **value = values; *value; value++) {
        append_word(line, option_spelling(option).text);
        // A value that starts like an option is joined to its own.
        g_string_append_c(line, g_str_has_prefix(*value, "--") ? '=' : ' ');
        append_quoted(line, *value);
        option_apply(option, *value, so_far, NULL);
    }
}

// A command line names one start, where a recipe may hold several and follow the strongest.
static void keep_one_start(Recipe *recipe)
{
    if (recipe->centres_path)
        recipe->start_from_tree = false;
    if (recipe->centres_path || recipe->start_from_tree)
        g_clear_pointer(&recipe->kmeans.initial_rows, g_array_unref);
    if (recipe->centres_path || recipe->start_from_tree || recipe->kmeans.initial_rows) {
        recipe->kmeans.init = INIT_RANDOM;
        recipe->kmeans.restarts = 0;
    }
}

char *request_command_line(const WindowOptions *options)
{
    static const struct {
        Command command;
        const char *output;
    } pages[] = {
        [PAGE_KMEANS] = {COMMAND_EXPORT, NULL},
        [PAGE_TREE] = {COMMAND_TREE, "tree.avi"},
        [PAGE_SWEEP] = {COMMAND_SWEEP, "sweep.png"},
    };
    const Recipe *recipe = options->recipe;
    Command command = pages[options->page].command;
    g_auto(Request) so_far = request_new(command);
    g_auto(Request) wanted = request_new(command);
    wanted.recipe = recipe_copy(recipe);
    wanted.view = options->view;
    wanted.format = options->format;
    wanted.codec = options->codec;
    wanted.output = pages[options->page].output;
    if (command == COMMAND_SWEEP) {
        append_usual_sweep(so_far.ks);
        g_array_append_vals(wanted.ks, options->sweep_ks->data, options->sweep_ks->len);
    }
    keep_one_start(&wanted.recipe);

    GString *line = g_string_new("kreel");
    append_word(line, command_table[command].name);
    if (recipe->path) {
        bool like_an_option = recipe->path[0] == '-' && recipe->path[1];
        g_autofree char *path = g_strconcat(like_an_option ? "./" : "", recipe->path, NULL);
        append_word(line, path);
    }
    for (const Option *option = option_table; option->name; option++) {
        if (option_serves(option, command) && !option_lack(option, &wanted))
            append_option(line, option, &wanted, &so_far);
    }
    return g_string_free(line, FALSE);
}
