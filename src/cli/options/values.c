#include "cli/options/option.h"

#include <math.h>

bool refuse_form(const Option *option, const char *text, GError **error)
{
    return refuse(error, "'%s' is not of the form %s", text, option->argument);
}

bool parse_whole(const char *text, size_t least, size_t most, size_t *value, GError **error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, least, most, &number, NULL))
        return refuse(error, "'%s' is not a whole number from %s to %s", text,
                      text_count(least).text, text_count(most).text);
    *value = number;
    return true;
}

bool parse_real(const char *text, double *value, GError **error)
{
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    return (end > text && !*end && isfinite(*value)) || refuse(error, "'%s' is not a number", text);
}

bool parse_choice(const char *text, const char *const *choices, int *place, GError **error)
{
    int count = 0;
    for (; choices[count]; count++) {
        if (g_ascii_strcasecmp(text, choices[count]) == 0) {
            *place = count;
            return true;
        }
    }
    g_autofree char *all = g_strjoinv(", ", (char **)choices);
    const char *nearest = g_ascii_isalpha(*text) ? text_nearest(text, choices, count) : NULL;
    if (nearest)
        return refuse(error, "'%s' is not one of %s; did you mean %s?", text, all, nearest);
    return refuse(error, "'%s' is not one of %s", text, all);
}

static bool flag_parse(const Option *option, const char *text G_GNUC_UNUSED, void *field,
                       GError **error G_GNUC_UNUSED)
{
    *(bool *)field = option->type == &value_on;
    return true;
}

static char *flag_format(const Option *option, const void *field)
{
    return *(const bool *)field == (option->type == &value_on) ? g_strdup("") : NULL;
}

const ValueType value_on = {.parse = flag_parse, .format = flag_format};
const ValueType value_off = {.parse = flag_parse, .format = flag_format};

static bool text_parse(const Option *option G_GNUC_UNUSED, const char *text, void *field,
                       GError **error G_GNUC_UNUSED)
{
    *(const char **)field = g_intern_string(text);
    return true;
}

// An option that repeats would otherwise lose all but its last path.
static bool path_parse(const Option *option, const char *text, void *field, GError **error)
{
    return *(const char **)field ? refuse(error, "give it once, or name a folder of the files")
                                 : text_parse(option, text, field, error);
}

static bool output_parse(const Option *option, const char *text, void *field, GError **error)
{
    return text_parse(option, g_str_equal(text, "-") ? STANDARD_OUTPUT : text, field, error);
}

static bool word_parse(const Option *option, const char *text, void *field, GError **error)
{
    int place = 0;
    return parse_choice(text, option->choices, &place, error) &&
           text_parse(option, option->choices[place], field, error);
}

static char *text_format(const Option *option G_GNUC_UNUSED, const void *field)
{
    return g_strdup(*(const char *const *)field);
}

const ValueType value_text = {.parse = text_parse, .format = text_format};
const ValueType value_path = {.parse = path_parse, .format = text_format};
const ValueType value_output = {.parse = output_parse, .format = text_format};
const ValueType value_word = {.parse = word_parse, .format = text_format};

static bool choice_parse(const Option *option, const char *text, void *field, GError **error)
{
    return parse_choice(text, option->choices, field, error);
}

static char *choice_format(const Option *option, const void *field)
{
    return g_strdup(option->choices[*(const int *)field]);
}

const ValueType value_choice = {.parse = choice_parse, .format = choice_format};

static bool count_parse(const Option *option, const char *text, void *field, GError **error)
{
    return parse_whole(text, option->least, option->most, field, error);
}

static char *count_format(const Option *option, const void *field)
{
    size_t count = *(const size_t *)field;
    return count >= option->least ? g_strdup_printf("%zu", count) : NULL;
}

const ValueType value_count = {.parse = count_parse, .format = count_format};

static bool step_parse(const Option *option, const char *text, void *field, GError **error)
{
    *(size_t *)field = EVERY_ITERATION;
    return g_str_equal(text, "all") || count_parse(option, text, field, error);
}

const ValueType value_step = {.parse = step_parse, .format = count_format};

static bool count32_parse(const Option *option, const char *text, void *field, GError **error)
{
    size_t value = 0;
    if (!count_parse(option, text, &value, error))
        return false;
    *(uint32_t *)field = (uint32_t)value;
    return true;
}

static char *count32_format(const Option *option, const void *field)
{
    return count_format(option, &(size_t){*(const uint32_t *)field});
}

const ValueType value_count32 = {.parse = count32_parse, .format = count32_format};

static bool real_parse(const Option *option, const char *text, void *field, GError **error)
{
    double *value = field;
    if (!parse_real(text, value, error))
        return false;
    if (option->most > 0 && (*value < (double)option->least || *value > (double)option->most))
        return refuse(error, "%s is out of range; give %zu to %zu", text, option->least,
                      option->most);
    return *value >= 0 || refuse(error, "%s is negative; give 0 or more", text);
}

static char *real_format(const Option *option G_GNUC_UNUSED, const void *field)
{
    double value = *(const double *)field;
    return isnan(value) ? NULL : g_strdup(text_exact(value).text);
}

const ValueType value_real = {.parse = real_parse, .format = real_format};

static bool factor_parse(const Option *option, const char *text, void *field, GError **error)
{
    double *value = field;
    double most = (double)option->most;
    return parse_real(text, value, error) &&
           ((*value >= 1 / most && *value <= most) ||
            refuse(error, "%s is out of range; give %s to %zu", text, text_exact(1 / most).text,
                   option->most));
}

const ValueType value_factor = {.parse = factor_parse, .format = real_format};
