// From the words of a command line to Arguments.
#include "cli/options/option.h"

#include <string.h>

static bool refuse_unknown(const char *word, GError **error)
{
    const char *start = word + strspn(word, "-");
    g_autofree char *name = g_strndup(start, strcspn(start, "="));
    const Option *known = option_find(name);
    if (known && !known->argument && strchr(start, '='))
        return refuse(error, "--%s takes no value", known->name);

    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Option *option = option_table; option->name; option++)
        g_ptr_array_add(names, (char *)option->name);
    const char *nearest =
        known ? known->name : text_nearest(name, (const char *const *)names->pdata, names->len);
    if (nearest && (known || strlen(name) > 1))
        return refuse(error, "there is no option %s; did you mean %s?", word,
                      option_spelling(option_find(nearest)).text);
    return refuse(error, "there is no option %s", word);
}

// Reads --name, --name=value, --name value, -k3, -k=3 or -k 3, and moves `at` to its last word.
static bool read_option(const char *const **at, GHashTable *given, GError **error)
{
    const char *word = **at;
    bool is_long = word[1] == '-';
    const char *start = word + 1 + is_long;
    const char *rest = start + (is_long ? strcspn(start, "=") : 1);
    g_autofree char *name = g_strndup(start, rest - start);
    const Option *option = option_find(name);
    if (!option || g_ascii_isalpha(*rest) || (*rest && !option->argument))
        return refuse_unknown(word, error);
    const char *value = *rest ? rest + (*rest == '=') : option->argument ? *++*at : NULL;
    if (option->argument && !*rest &&
        (!value || (g_str_has_prefix(value, "--") && option_find(value + 2))))
        return refuse(error, "%s needs a value: %s", word, option->argument);
    if (!option->repeats || !g_hash_table_contains(given, option->name))
        g_hash_table_insert(given, (char *)option->name, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(given, option->name), (char *)value);
    return true;
}

// Separates the options from the rest, which is the command and the file.
static bool read_words(const char *const *words, GHashTable *given, GPtrArray *rest, GError **error)
{
    bool literal = false;
    for (const char *const *at = words + 1; *at; at++) {
        if (literal || (*at)[0] != '-' || !(*at)[1])
            g_ptr_array_add(rest, (char *)*at);
        else if (g_str_equal(*at, "--"))
            literal = true;
        else if (!read_option(&at, given, error))
            return false;
    }
    return true;
}

static Command command_named(const char *word)
{
    for (Command command = COMMAND_WINDOW + 1; word && command < COMMAND_COUNT; command++) {
        if (g_str_equal(word, command_table[command].name))
            return command;
    }
    return COMMAND_WINDOW;
}

static bool check_not_a_typo(const char *word, GError **error)
{
    if (strpbrk(word, "./-") || g_file_test(word, G_FILE_TEST_EXISTS))
        return true;
    const char *names[COMMAND_COUNT + 1] = {"--help", [COMMAND_COUNT] = "--version"};
    for (Command command = COMMAND_WINDOW + 1; command < COMMAND_COUNT; command++)
        names[command] = command_table[command].name;
    const char *nearest = text_nearest(word, names, G_N_ELEMENTS(names));
    return !nearest ||
           refuse(error, "there is no command or file '%s'; did you mean %s?", word, nearest);
}

static bool take_model(Arguments *arguments, const char *const *words, GError **error)
{
    if (!words[0] || !words[1])
        return refuse(error, "apply takes a model and then a file: kreel apply model.json new.csv");
    arguments->model_path = g_intern_string(words[0]);
    return !g_str_equal(words[0], "-") || !g_str_equal(words[1], "-") ||
           refuse(error, "the model and the file cannot both be standard input");
}

static bool take_file(Arguments *arguments, const char *const *words, GError **error)
{
    if (!words[0])
        return true;
    if (arguments->command == COMMAND_WINDOW && !check_not_a_typo(words[0], error))
        return false;
    if (words[1] && arguments->command == COMMAND_WINDOW &&
        command_named(words[1]) != COMMAND_WINDOW)
        return refuse(error, "the command comes before the file: kreel %s %s", words[1], words[0]);
    if (words[1])
        return refuse(error,
                      "'%s' follows '%s', but kreel reads one file; write a list with "
                      "commas and no spaces",
                      words[1], words[0]);
    bool like_a_value = strchr(words[0], '=') || !words[0][strspn(words[0], G_CSET_DIGITS ",")];
    if (like_a_value && *words[0] && !g_file_test(words[0], G_FILE_TEST_EXISTS))
        return refuse(error, "there is no file '%s'; options are written as in -k 3 -f 2,6",
                      words[0]);
    arguments->recipe.source.path = g_intern_string(words[0]);
    return true;
}

static bool take_option(Arguments *arguments, const Option *option, GError **error)
{
    const GPtrArray *values = g_hash_table_lookup(arguments->given, option->name);
    if (values && !option_serves(option, arguments->command)) {
        const char *name = command_table[arguments->command].name;
        g_autofree char *list = command_list(option->commands);
        return refuse(error, "%s does not apply to %s; it is for %s", option_spelling(option).text,
                      *name ? name : "the window", list);
    }
    for (guint i = 0; values && i < values->len; i++)
        if (!option_apply(option, values->pdata[i], arguments, error))
            return false;
    return true;
}

bool arguments_parse(Arguments *arguments, const char *const *words, GError **error)
{
    GHashTable *given =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    bool readable = read_words(words, given, rest, error);
    g_ptr_array_add(rest, NULL);
    *arguments = arguments_new(command_named(rest->pdata[0]));
    arguments->given = given;
    arguments->help_all = arguments_give(arguments, "help-all");
    arguments->help = arguments->help_all || arguments_give(arguments, "help");
    arguments->version = arguments_give(arguments, "version");
    if (!readable || arguments->help || arguments->version)
        return readable;

    const char *const *files =
        (const char *const *)rest->pdata + (arguments->command != COMMAND_WINDOW);
    if ((arguments->command == COMMAND_APPLY && !take_model(arguments, files++, error)) ||
        !take_file(arguments, files, error))
        return false;
    for (const Option *option = option_table; option->name; option++) {
        if (!take_option(arguments, option, error))
            return false;
    }
    return arguments_complete(arguments, error);
}
