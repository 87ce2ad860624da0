// From arguments to a request.
#include "cli/options.h"

#include <string.h>

// What GOption found, by each option's place in the table.
typedef struct {
    gboolean flags[MOST_OPTIONS];
    char **values[MOST_OPTIONS];
    char **words; // the command and the file
} Typed;

static void typed_clear(Typed *typed)
{
    for (size_t i = 0; i < MOST_OPTIONS; i++)
        g_strfreev(typed->values[i]);
    g_strfreev(typed->words);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Typed, typed_clear)

static bool refuse_unknown(const char *argument, GError **error)
{
    const char *start = argument + strspn(argument, "-");
    g_autofree char *name = g_strndup(start, strcspn(start, "="));
    const Option *known = option_find(name);
    if (known && !known->argument && strchr(start, '='))
        return refuse(error, "--%s takes no value", known->name);

    const char *names[MOST_OPTIONS];
    size_t count = 0;
    for (; option_table[count].name; count++)
        names[count] = option_table[count].name;
    const char *nearest = known ? known->name : text_nearest(name, names, count);
    if (nearest && (known || strlen(name) > 1))
        return refuse(error, "there is no option %s; did you mean %s?", argument,
                      option_spelling(option_find(nearest)).text);
    return refuse(error, "there is no option %s", argument);
}

// Spells each option as --name or --name=value. GOption would take -k3 for two letters, and has no
// suggestion to make for a slip.
static bool spell_out(const char *const *arguments, GStrvBuilder *spelt, GError **error)
{
    bool literal = false;
    for (const char *const *at = arguments; *at; at++) {
        const char *argument = *at;
        literal = literal || g_str_equal(argument, "--");
        if (at == arguments || literal || argument[0] != '-' || !argument[1]) {
            g_strv_builder_add(spelt, argument);
            continue;
        }
        bool is_long = argument[1] == '-';
        const char *start = argument + 1 + is_long;
        size_t length = is_long ? strcspn(start, "=") : 1;
        g_autofree char *name = g_strndup(start, length);
        const Option *option = option_find(name);
        const char *rest = start + length;
        if (!option || g_ascii_isalpha(*rest) || (*rest && !option->argument))
            return refuse_unknown(argument, error);
        const char *value = *rest ? rest + (*rest == '=') : NULL;
        if (option->argument && !value) {
            if (!at[1] || (g_str_has_prefix(at[1], "--") && option_find(at[1] + 2)))
                return refuse(error, "%s needs a value: %s", argument, option->argument);
            value = *++at;
        }
        g_autofree char *whole = g_strconcat("--", option->name, value ? "=" : NULL, value, NULL);
        g_strv_builder_add(spelt, whole);
    }
    return true;
}

static bool typed_read(Typed *typed, const char *const *arguments, GError **error)
{
    g_autoptr(GStrvBuilder) spelt = g_strv_builder_new();
    if (!spell_out(arguments, spelt, error))
        return false;
    g_auto(GStrv) words = g_strv_builder_end(spelt);

    // Values are taken as file names, so that their bytes are kept whatever the locale.
    GOptionEntry entries[MOST_OPTIONS + 1] = {
        {G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &typed->words}};
    for (size_t i = 0; option_table[i].name; i++) {
        bool is_flag = !option_table[i].argument;
        entries[i + 1] = (GOptionEntry){
            .long_name = option_table[i].name,
            .arg = is_flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
            .arg_data = is_flag ? (void *)&typed->flags[i] : (void *)&typed->values[i],
        };
    }
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) cause = NULL;
    return g_option_context_parse_strv(context, &words, &cause) ||
           refuse(error, "%s", cause->message);
}

static Command command_named(const char *word)
{
    for (Command command = COMMAND_EXPORT; word && command < COMMAND_COUNT; command++) {
        if (g_str_equal(word, command_table[command].name))
            return command;
    }
    return COMMAND_WINDOW;
}

static bool check_not_a_slip(const char *word, GError **error)
{
    if (strpbrk(word, "./-") || g_file_test(word, G_FILE_TEST_EXISTS))
        return true;
    const char *names[COMMAND_COUNT + 1] = {"--help", [COMMAND_COUNT] = "--version"};
    for (Command command = COMMAND_EXPORT; command < COMMAND_COUNT; command++)
        names[command] = command_table[command].name;
    const char *nearest = text_nearest(word, names, G_N_ELEMENTS(names));
    return !nearest ||
           refuse(error, "there is no command or file '%s'; did you mean %s?", word, nearest);
}

static bool take_file(Request *request, char **words, GError **error)
{
    if (!words[0])
        return true;
    if (!request->command_named && !check_not_a_slip(words[0], error))
        return false;
    if (words[1] && !request->command_named && command_named(words[1]) != COMMAND_WINDOW)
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
    request->recipe.path = g_intern_string(words[0]);
    return true;
}

static bool take_option(Request *request, const Option *option, char **values, GError **error)
{
    if (!option_serves(option, request->command)) {
        g_autofree char *list = option_command_list(option);
        return refuse(error, "%s does not apply to %s; it is for %s", option_spelling(option).text,
                      request->command_named ? command_table[request->command].name : "the window",
                      list);
    }
    request->given |= UINT64_C(1) << (option - option_table);
    if (!values)
        return option_apply(option, NULL, request, error);
    for (size_t i = option->repeats ? 0 : g_strv_length(values) - 1; values[i]; i++) {
        if (!option_apply(option, values[i], request, error))
            return false;
    }
    return true;
}

bool request_parse(Request *request, const char *const *arguments, GError **error)
{
    g_auto(Typed) typed = {0};
    bool readable = typed_read(&typed, arguments, error);
    *request = request_new(command_named(typed.words ? typed.words[0] : NULL));
    request->command_named = request->command != COMMAND_WINDOW;
    request->help = typed.flags[option_find("help") - option_table];
    request->version = typed.flags[option_find("version") - option_table];
    if (!readable || request->help || request->version)
        return readable;

    if (typed.words && !take_file(request, typed.words + request->command_named, error))
        return false;
    for (size_t i = 0; option_table[i].name; i++) {
        if ((typed.flags[i] || typed.values[i]) &&
            !take_option(request, &option_table[i], typed.values[i], error))
            return false;
    }
    return request_settle(request, error);
}
