// A comparison in words, for the report and the picture alike.
#include "task/compare/comparison.h"

static const double close_agreement = 0.9;

typedef unsigned PanelSet; // a bit for each

char *comparison_title(const Comparison *comparison)
{
    static const char *const plurals[] = {
        [VARY_METHOD] = "methods",
        [VARY_K] = "values of k",
        [VARY_SCALE] = "scalings",
        [VARY_LINKAGE] = "linkages",
    };
    if (comparison->vary == VARY_SEED)
        return g_strdup_printf("%d starts, %zu local minim%s", SEEDS_TRIED, comparison->count,
                               comparison->count == 1 ? "um" : "a");
    if (comparison->count == 1)
        return g_strdup(comparison->panels[0].title.text);
    return g_strdup_printf("%zu %s on the same rows", comparison->count, plurals[comparison->vary]);
}

char *comparison_setting(const Comparison *comparison)
{
    GString *text = g_string_new("");
    if (comparison->vary != VARY_METHOD && comparison->vary != VARY_LINKAGE)
        g_string_append(text, comparison->panels[0].analysis->recipe.method->title);
    if (comparison->k > 0)
        g_string_append_printf(text, "%sk = %zu", text->len ? ", " : "", comparison->k);
    if (*comparison->k_reason.text)
        g_string_append_printf(text, " (%s)", comparison->k_reason.text);
    return g_string_free(text, FALSE);
}

static void append_titles(GString *text, const Comparison *comparison, PanelSet set)
{
    for (size_t i = 0; set; i++, set >>= 1) {
        if (!(set & 1))
            continue;
        PanelSet rest = set >> 1;
        g_string_append(text, comparison->panels[i].title.text);
        g_string_append(text, !rest ? "" : rest & (rest - 1) ? ", " : " and ");
    }
}

static void tell_minima(GString *text, const Comparison *comparison)
{
    const Panel *best = &comparison->panels[0];
    const Panel *worst = &comparison->panels[comparison->count - 1];
    if (best == worst) {
        g_string_append(text, "Every start ends in the same clusters.");
        return;
    }
    g_string_append_printf(text,
                           "%zu of %d starts reach%s the lowest %s, %s; the worst ends at %s.",
                           best->starts, SEEDS_TRIED, best->starts == 1 ? "es" : "",
                           panel_cost_name(best), text_number(panel_cost(best), COST_DIGITS).text,
                           text_number(panel_cost(worst), COST_DIGITS).text);
}

static void tell_closest(GString *text, const Comparison *comparison)
{
    PanelSet best = 0;
    double score = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        if (comparison_favours(comparison, &comparison->panels[i])) {
            best |= 1U << i;
            score = comparison->panels[i].adjusted_rand;
        }
    }
    if (!best) {
        g_string_append(text, "None comes near the classes.");
    } else {
        append_titles(text, comparison, best);
        g_string_append_printf(text, " come%s closest to the classes (adjusted Rand %s).",
                               best & (best - 1) ? "" : "s", text_fixed(score, 2).text);
    }
}

// The first, and each later one that is `free` and agrees closely with all those taken so far.
static PanelSet gather(const Comparison *comparison, size_t first, PanelSet free)
{
    PanelSet group = 1U << first;
    for (size_t next = first + 1; next < comparison->count; next++) {
        bool agrees = free >> next & 1;
        for (size_t i = first; i < next; i++)
            agrees &= !(group >> i & 1) || comparison->agreements[i][next] >= close_agreement;
        group |= (PanelSet)agrees << next;
    }
    return group;
}

static void tell_agreement(GString *text, const Comparison *comparison)
{
    PanelSet all = (1U << comparison->count) - 1;
    PanelSet free = all;
    for (size_t first = 0; first < comparison->count; first++) {
        PanelSet group = free >> first & 1 ? gather(comparison, first, free) : 0;
        free &= ~group;
        if (!(group & (group - 1)))
            continue;
        bool further = text->len > 0;
        g_string_append(text, further ? " So do " : group == all ? "All of them" : "");
        append_titles(text, comparison, group == all ? 0 : group);
        g_string_append(text, further ? "." : " agree closely.");
    }
    if (text->len == 0)
        g_string_append(text, "No two agree closely.");
    g_string_append(text, " Without classes, no score can say which is right.");
}

char *comparison_sampling(const Comparison *comparison)
{
    PanelSet sampled = 0;
    size_t rows = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        size_t own = analysis_sample_rows(comparison->panels[i].analysis);
        sampled |= (PanelSet)(own > 0) << i;
        rows = MAX(rows, own);
    }
    if (!sampled)
        return NULL;
    GString *text = g_string_new("");
    append_titles(text, comparison, sampled);
    g_string_append_printf(text,
                           " took a sample of %s rows, and the rest joined the nearest of those.",
                           text_count(rows).text);
    return g_string_free(text, FALSE);
}

char *comparison_finding(const Comparison *comparison)
{
    GString *text = g_string_new("");
    if (comparison->vary == VARY_SEED)
        tell_minima(text, comparison);
    else if (!isnan(comparison_lead(comparison)->adjusted_rand))
        tell_closest(text, comparison);
    else if (comparison->vary == VARY_K)
        g_string_append(text, "More clusters always fit more closely. kreel sweep weighs the "
                              "evidence for each k.");
    else
        tell_agreement(text, comparison);
    return g_string_free(text, FALSE);
}
