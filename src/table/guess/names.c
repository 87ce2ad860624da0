#include "table/guess/names.h"

#include "table/lookup.h"
#include "table/span.h"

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

bool name_means_telephone(const char *name)
{
    g_autofree char *words = name_as_words(name);
    return g_regex_match_simple("\\b(tel|fax|mobile|\\w*(phone|fono?))( n\\w*| ?\\d)?$", words, 0,
                                0);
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
