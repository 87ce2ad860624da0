#include "cli/options/option.h"

#include <string.h>

enum { MOST_LEFT_OUT = 3 }; // of the commands, for a list to name those instead

const Option *option_find(const char *name)
{
    for (const Option *option = option_table; option->name; option++) {
        if (g_str_equal(name, option->name) || (*name && *name == option->letter && !name[1]))
            return option;
    }
    return NULL;
}

static bool is_heeded(MethodUses use, const Arguments *arguments)
{
    return task_uses(arguments_task(arguments), &arguments->recipe, &arguments->task_options) & use;
}

// Interned, such as "without --method kmeans or gmm".
static const char *lack_of_method(MethodUses use)
{
    g_autoptr(GString) text = g_string_new("");
    for (const Method *const *method = method_table; *method; method++)
        if ((*method)->uses & use)
            g_string_append_printf(text, "%s %s", text->len ? " or" : "without --method",
                                   (*method)->name);
    return g_intern_string(text->str);
}

const char *option_lack(const Option *option, const Arguments *arguments)
{
    if (option->uses && !is_heeded(option->uses, arguments))
        return lack_of_method(option->uses);
    bool window = arguments->window;
    bool picture = window || arguments_export(arguments);
    if ((option->need == NEED_PICTURE || option->need == NEED_VIDEO) && !picture)
        return "without a picture: add -o FILE or --window";
    if (option->need == NEED_STILL && !picture)
        return "without a picture: add -o FILE";
    if (option->need == NEED_VIDEO && arguments->still)
        return "on a still picture";
    if (option->need == NEED_STILL && !arguments->still)
        return "on a video: give -o a name that ends in .png or .svg";
    if (option->need == NEED_WINDOW && !window)
        return "without --window";
    if ((option->need == NEED_NO_WINDOW || option->need == NEED_CLUSTERS) && window)
        return "with --window";
    if (option->need == NEED_CLUSTERS && is_heeded(USES_K, arguments) &&
        !command_table[arguments->command].solves && arguments->recipe.options.k == 0 &&
        isnan(arguments->recipe.options.height))
        return "until the tree is cut: add -k N or --height H";
    if (option->need == NEED_TABLE && !arguments->data_paths[DATA_TABLE])
        return "without --table FILE";
    bool starts_from_tree = arguments->recipe.options.start.kind == START_TREE &&
                            option_serves(option_find("init"), arguments->command);
    bool tree = window || is_heeded(USES_LINKAGE, arguments) || starts_from_tree;
    return option->need == NEED_TREE && !tree ? "without --init tree or --method tree" : NULL;
}

ShortText option_spelling(const Option *option)
{
    if (option->letter)
        return text_short("-%c", option->letter);
    return text_short("--%s", option->name);
}

char *option_synopsis(const Option *option)
{
    GString *text = g_string_new("");
    if (option->letter)
        g_string_append_printf(text, "-%c, ", option->letter);
    g_string_append_printf(text, "--%s", option->name);
    if (option->argument)
        g_string_append_printf(text, " %s", option->argument);
    return g_string_free(text, FALSE);
}

static void append_meaning(GString *text, const Option *option, Exception form)
{
    g_string_append(text, form.help ? form.help : "");
    bool lists_choices = form.help && option->choices && !strchr(option->argument, '|');
    for (size_t i = 0; lists_choices && option->choices[i]; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : ": ", option->choices[i]);
    if (form.preset)
        g_string_append_printf(text, "%s[%s]", form.help ? " " : "", form.preset);
}

char *option_explanation(const Option *option, int command, const char *joint)
{
    Exception usual = {.help = option->help,
                       .preset = command == NO_COMMAND ? NULL : option->preset};
    g_autoptr(GString) others = g_string_new("");
    for (size_t i = 0; i < MOST_EXCEPTIONS && option->except[i].commands; i++) {
        Exception form = option->except[i];
        if (command == EVERY_COMMAND) {
            g_autofree char *list = command_list(form.commands);
            g_string_append_printf(others, "%sFor %s: ", joint, list);
            append_meaning(others, option, form);
        } else if (form.commands >> command & 1) {
            usual.help = form.help ? form.help : usual.help;
            usual.preset = form.preset ? form.preset : usual.preset;
        }
    }
    GString *text = g_string_new("");
    append_meaning(text, option, usual);
    return g_string_free(g_string_append(text, others->str), FALSE);
}

char *command_list(unsigned commands)
{
    bool by_others = COMMAND_COUNT - __builtin_popcount(commands) <= MOST_LEFT_OUT;
    const char *names[COMMAND_COUNT];
    size_t count = 0;
    for (Command command = 0; command < COMMAND_COUNT; command++)
        if ((commands >> command & 1) != by_others)
            names[count++] = command == COMMAND_WINDOW ? "the window" : command_table[command].name;
    g_autofree char *list = text_list(names, count, " and ");
    return count > 0 ? g_strconcat(by_others ? "all but " : "", list, NULL) : NULL;
}
