#include "table/names.h"

#include "table/span.h"
#include "util/text.h"

#include <stdint.h>

// The name in lower case with one space between words: "CustomerID" is "customer id".
static char *name_as_words(const char *name)
{
    GString *words = g_string_new(NULL);
    bool gap = false;
    for (const char *at = name; *at; at++) {
        if (!g_ascii_isalnum(*at) && !(*at & 0x80)) {
            gap = true;
            continue;
        }
        gap |= at > name && g_ascii_islower(at[-1]) && g_ascii_isupper(*at);
        if (gap && words->len > 0)
            g_string_append_c(words, ' ');
        g_string_append_c(words, g_ascii_tolower(*at));
        gap = false;
    }
    return g_string_free(words, FALSE);
}

size_t name_label_merit(const char *name)
{
    static const char *const usual[] = {"class",     "label",   "target", "outcome", "species",
                                        "diagnosis", "classes", "labels", "variety", "cultivar",
                                        "classe",    "klasse",  "clase",  "cluster", "category",
                                        "group",     "type",    NULL};
    g_autofree char *words = name_as_words(name);
    Span rest = span_of(words);
    span_take(&rest, "true ");
    if (!span_take_last(&rest, " label") && !span_take_last(&rest, " name") &&
        !span_take_last(&rest, " variable"))
        span_take_last(&rest, " id");
    for (size_t i = 0; usual[i]; i++)
        if (span_is_one_of(rest, (const char *[]){usual[i], NULL}))
            return G_N_ELEMENTS(usual) - i;
    return 0;
}

bool name_means_id(const char *name)
{
    static const char *const usual[] = {"id",        "ids",         "uuid",  "identifier",
                                        "rownames",  "row names",   "rowid", "row number",
                                        "unnamed 0", "unnamed 0 1", NULL};
    g_autofree char *words = name_as_words(name);
    return span_is_one_of(span_of(words), usual) || g_str_has_suffix(words, " id") ||
           g_str_has_prefix(words, "id ") || strcmp(name, "#") == 0;
}

bool name_may_mean_id(const char *name)
{
    static const char *const usual[] = {
        "index", "idx",  "no",     "nr",     "num",     "number",  "row",  "obs",       "case",
        "key",   "code", "serial", "sample", "subject", "patient", "date", "timestamp", NULL};
    g_autofree char *words = name_as_words(name);
    return span_is_one_of(span_of(words), usual) || g_str_has_suffix(words, "id") ||
           g_str_has_suffix(words, " no") || g_str_has_suffix(words, " number");
}

static char *name_without_case(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    return g_utf8_casefold(valid, -1);
}

size_t names_find(const char *const *names, size_t count, const char *typed)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], typed) == 0)
            return i;
    char *(*const forms[])(const char *) = {name_without_case, name_as_words};
    for (size_t form = 0; form < G_N_ELEMENTS(forms); form++) {
        g_autofree char *wanted = forms[form](typed);
        for (size_t i = 0; *wanted && i < count; i++) {
            g_autofree char *name = forms[form](names[i]);
            if (strcmp(name, wanted) == 0)
                return i;
        }
    }
    return count;
}

char *names_advice(const char *const *names, size_t count, const char *typed)
{
    const char *nearest = text_nearest(typed, names, count);
    return nearest ? g_strdup_printf("did you mean %s?", span_excerpt(span_of(nearest)).text)
                   : g_strdup("kreel inspect lists them");
}

bool name_as_number(const char *typed, size_t *number)
{
    if (!*typed || typed[strspn(typed, "0123456789")])
        return false;
    *number = MIN(g_ascii_strtoull(typed, NULL, 10), SIZE_MAX);
    return true;
}
