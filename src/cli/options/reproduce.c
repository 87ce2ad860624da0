// From what the window shows back to a command line.
#include "cli/options/option.h"

#include "util/system.h"

static void append_quoted(GString *line, const char *word)
{
    g_autofree char *quoted = system_quote(word);
    g_string_append(line, quoted);
}

static void append_word(GString *line, const char *word)
{
    append_quoted(g_string_append_c(line, ' '), word);
}

// Whether the command would choose it from the data, even where its default is what is wanted.
static bool is_left_open(const Option *option, Command command)
{
    static const char *const chosen[] = {"features", "scale", "log", "space", NULL};
    return command == COMMAND_CLUSTER && g_strv_contains(chosen, option->name);
}

// Adds the option to `line`, and its effect to `so_far`, unless that already agrees with `wanted`.
static void append_option(GString *line, const Option *option, const Arguments *wanted,
                          Arguments *so_far)
{
    g_autofree char *text = option_format(option, wanted);
    g_autofree char *present = option_format(option, so_far);
    if (!text || (g_strcmp0(text, present) == 0 && !is_left_open(option, wanted->command)))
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

// The first in the table that draws the page.
static Command command_of_page(PageId page, const Recipe *recipe)
{
    if (page == PAGE_RUN && recipe->method == &tree_method)
        return COMMAND_TREE;
    Command command = COMMAND_WINDOW + 1;
    while (command_table[command].page != page)
        command++;
    return command;
}

char *reproduce_command(const WindowOptions *options)
{
    const Recipe *recipe = options->recipe;
    Command command = command_of_page(options->page, recipe);
    g_auto(Arguments) so_far = arguments_new(command);
    g_auto(Arguments) wanted = arguments_new(command);
    recipe_clear(&wanted.recipe);
    wanted.recipe = recipe_copy(recipe);
    wanted.recipe.space.log = recipe->space.log ? recipe->space.log : "none";
    wanted.task_options = options->task_options;
    wanted.view = options->view;
    wanted.format = options->format;
    wanted.codec = options->codec;
    const Task *task = arguments_task(&wanted);
    g_autofree char *output =
        g_strconcat(task ? task->name : wanted.recipe.method->name,
                    arguments_scene_type(&wanted)->timeline ? ".avi" : ".png", NULL);
    wanted.output = command == COMMAND_EXPORT ? NULL : output;

    GString *line = g_string_new("kreel");
    append_word(line, command_table[command].name);
    if (recipe->source.path) {
        bool like_an_option = recipe->source.path[0] == '-' && recipe->source.path[1];
        g_autofree char *path = g_strconcat(like_an_option ? "./" : "", recipe->source.path, NULL);
        append_word(line, path);
    }
    for (const Option *option = option_table; option->name; option++) {
        if (option_serves(option, command) && !option_lack(option, &wanted))
            append_option(line, option, &wanted, &so_far);
    }
    return g_string_free(line, FALSE);
}
