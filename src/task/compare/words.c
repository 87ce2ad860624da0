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

// For g_free.
static char *list_titles(const Comparison *comparison, PanelSet set)
{
    const char *titles[MOST_PANELS];
    size_t count = 0;
    for (size_t i = 0; i < comparison->count; i++)
        if (set >> i & 1)
            titles[count++] = comparison->panels[i].title.text;
    return text_list(titles, count, " and ");
}

static char *tell_minima(const Comparison *comparison)
{
    const Panel *best = &comparison->panels[0];
    const Panel *worst = &comparison->panels[comparison->count - 1];
    if (best == worst)
        return g_strdup("Every start ends in the same clusters.");
    return g_strdup_printf("%zu of %d starts reach%s the lowest %s, %s; the worst ends at %s.",
                           best->starts, SEEDS_TRIED, best->starts == 1 ? "es" : "",
                           panel_cost_name(best), text_number(panel_cost(best), COST_DIGITS).text,
                           text_number(panel_cost(worst), COST_DIGITS).text);
}

static char *tell_closest(const Comparison *comparison)
{
    PanelSet best = 0;
    for (size_t i = 0; i < comparison->count; i++)
        best |= (PanelSet)comparison_favours(comparison, &comparison->panels[i]) << i;
    if (!best)
        return g_strdup("None comes near the classes.");
    g_autofree char *titles = list_titles(comparison, best);
    return g_strdup_printf("Closest to the classes: %s (adjusted Rand %s).", titles,
                           text_fixed(comparison_lead(comparison)->adjusted_rand, 2).text);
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

static char *tell_agreement(const Comparison *comparison)
{
    GString *text = g_string_new("");
    PanelSet all = (1U << comparison->count) - 1;
    PanelSet free = all;
    for (size_t first = 0; first < comparison->count; first++) {
        PanelSet group = free >> first & 1 ? gather(comparison, first, free) : 0;
        free &= ~group;
        if (!(group & (group - 1)))
            continue;
        g_autofree char *titles = list_titles(comparison, group);
        g_string_append_printf(text, text->len > 0 ? " So do %s." : "%s agree closely.",
                               group == all ? "All of them" : titles);
    }
    if (text->len == 0)
        g_string_append(text, "No two agree closely.");
    g_string_append(text, " Without classes, no score can say which is right.");
    return g_string_free(text, FALSE);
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
    g_autofree char *titles = list_titles(comparison, sampled);
    return g_strdup_printf("%s took a sample of %s rows, and the rest joined the nearest of those.",
                           titles, text_count(rows).text);
}

char *comparison_finding(const Comparison *comparison)
{
    if (comparison->vary == VARY_SEED)
        return tell_minima(comparison);
    if (!isnan(comparison_lead(comparison)->adjusted_rand))
        return tell_closest(comparison);
    if (comparison->vary == VARY_K)
        return g_strdup("More clusters always fit more closely. kreel sweep weighs the "
                        "evidence for each k.");
    return tell_agreement(comparison);
}
