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
    static const char *const usual[] = {"class",     "label",    "target", "outcome",  "species",
                                        "diagnosis", "classes",  "labels", "variety",  "cultivar",
                                        "classe",    "klasse",   "clase",  "survived", "churn",
                                        "cluster",   "category", "group",  "type",     NULL};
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

// What a table commonly has one row for.
static bool is_subject(Span words)
{
    static const char *const usual[] = {"account", "case",        "client",  "cust",   "customer",
                                        "emp",     "employee",    "invoice", "item",   "movie",
                                        "order",   "participant", "patient", "person", "product",
                                        "record",  "respondent",  "roll",    "row",    "sample",
                                        "student", "subject",     "user",    NULL};
    return span_is_one_of(words, usual);
}

bool name_means_id(const char *name)
{
    static const char *const usual[] = {"id",          "ids",         "uuid",       "identifier",
                                        "rownames",    "row names",   "row number", "unnamed 0",
                                        "unnamed 0 1", "zip",         "zip code",   "zipcode",
                                        "postcode",    "postal code", NULL};
    g_autofree char *words = name_as_words(name);
    Span rest = span_of(words);
    return strcmp(name, "#") == 0 || strcmp(name, "...1") == 0 || span_is_one_of(rest, usual) ||
           span_starts_with(rest, "id ") || span_take_last(&rest, " id") ||
           (span_take_last(&rest, "id") && is_subject(rest));
}

bool name_may_mean_id(const char *name)
{
    static const char *const usual[] = {"index",  "idx",       "no",  "nr",   "num",
                                        "number", "obs",       "key", "code", "serial",
                                        "date",   "timestamp", NULL};
    g_autofree char *words = name_as_words(name);
    Span rest = span_of(words);
    if (span_take_last(&rest, " no") || span_take_last(&rest, " key") ||
        span_take_last(&rest, " code"))
        return true;
    // An account number is an ID, but a Reynolds number is not.
    span_take_last(&rest, " number");
    return span_is_one_of(rest, usual) || is_subject(rest);
}

bool name_means_measurement(const char *name)
{
    static const char *const usual[] = {"age",    "dose",  "experience", "height", "hours",
                                        "length", "price", "score",      "size",   "weight",
                                        "years",  "y",     "z",          NULL};
    g_autofree char *words = name_as_words(name);
    return span_is_one_of(span_take_word(&(Span){words, words + strlen(words)}), usual);
}

bool name_heads_names(const char *name)
{
    static const char *const usual[] = {"name", "names", "city",   "company", "country",
                                        "gene", "month", "region", "site",    "state",
                                        "town", "year",  NULL};
    g_autofree char *words = name_as_words(name);
    Span rest = span_of(words);
    return span_is_one_of(rest, usual) || is_subject(rest) || strcmp(words, "id") == 0 ||
           span_take_last(&rest, " name");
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
