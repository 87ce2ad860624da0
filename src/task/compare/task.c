// A comparison as a task, and its reports.
#include "method/summary.h"
#include "report/console.h"
#include "task/compare/comparison.h"
#include "util/keyed.h"

enum { SIZES_WIDTH = 22, AGREEMENT_DECIMALS = 2 };

static void *perform(const Study *study, Job *job, GError **error)
{
    return comparison_new(study->analysis, &study->options, job, error);
}

// As many as fit, in the order of their shared numbers, so that like clusters are listed alike.
static char *list_sizes(const Panel *panel)
{
    const Clustering *result = panel_result(panel);
    g_autofree Keyed *order = g_new(Keyed, result->k + 1);
    for (uint32_t cluster = 0; cluster < result->k; cluster++)
        order[cluster] = (Keyed){.value = (double)panel->numbers[cluster], .index = cluster};
    keyed_sort(order, result->k);
    GString *text = g_string_new("");
    for (size_t i = 0; i < result->k; i++) {
        size_t before = text->len;
        g_string_append_printf(text, "%s%zu", i ? " " : "", result->sizes[order[i].index]);
        if (text->len > SIZES_WIDTH)
            return g_string_free(g_string_append(g_string_truncate(text, before), " ..."), FALSE);
    }
    return g_string_free(text, FALSE);
}

static void add_if(TextTable *table, bool wanted, const char *text)
{
    if (wanted)
        text_table_add(table, text);
}

static void print_panels(const Comparison *comparison, bool classes)
{
    const Panel *lead = comparison_lead(comparison);
    bool seeds = comparison->vary == VARY_SEED;
    bool costs = comparison_has_costs(comparison);
    bool noise = false;
    for (size_t i = 0; i < comparison->count; i++)
        noise |= !comparison->panels[i].failure && panel_result(&comparison->panels[i])->noise > 0;

    g_autoptr(TextTable) table = text_table_new("lrlr");
    text_table_row(table, "", "Clusters", "Sizes", NULL);
    add_if(table, noise, "Noise");
    add_if(table, seeds, "Starts");
    add_if(table, costs, panel_cost_name(lead));
    add_if(table, classes, "Adjusted Rand");
    for (size_t i = 0; i < comparison->count; i++) {
        const Panel *panel = &comparison->panels[i];
        const Clustering *result = panel_result(panel);
        if (!result)
            continue;
        ShortText title = text_short("%s %s", comparison_favours(comparison, panel) ? "*" : " ",
                                     panel->title.text);
        g_autofree char *sizes = list_sizes(panel);
        text_table_row(table, title.text, text_count(result->k).text, sizes, NULL);
        add_if(table, noise, text_count(result->noise).text);
        add_if(table, seeds, text_count(panel->starts).text);
        add_if(table, costs, cell_scaled(panel_cost(panel), panel_cost(lead), SUM_DIGITS).text);
        add_if(table, classes, cell_fixed(panel->adjusted_rand, SCORE_DECIMALS).text);
    }
    text_table_print(table);
}

static void print_remarks(const Comparison *comparison)
{
    g_autofree char *sampling = comparison_sampling(comparison);
    if (sampling)
        console_wrap("  ", sampling);
    for (size_t i = 0; i < comparison->count; i++) {
        const Panel *panel = &comparison->panels[i];
        if (!panel->failure && panel_result(panel)->converged)
            continue;
        g_autofree char *remark = g_strdup_printf(
            "%s %s%s.", panel->title.text,
            panel->failure ? "has no result: " : "did not converge; raise --max-iter",
            panel->failure ? panel->failure : "");
        console_wrap("  ", remark);
    }
}

static void print_agreements(const Comparison *comparison)
{
    g_autoptr(TextTable) table = text_table_new("lr");
    text_table_row(table, "", NULL);
    for (size_t i = 0; i < comparison->count; i++)
        add_if(table, !comparison->panels[i].failure, text_count(i + 1).text);
    text_table_add(table, "Mean");
    for (size_t i = 0; i < comparison->count; i++) {
        const Panel *panel = &comparison->panels[i];
        if (panel->failure)
            continue;
        text_table_row(table, text_short("%zu %s", i + 1, panel->title.text).text, NULL);
        for (size_t j = 0; j < comparison->count; j++)
            add_if(table, !comparison->panels[j].failure,
                   i == j ? "" : cell_fixed(comparison->agreements[i][j], AGREEMENT_DECIMALS).text);
        text_table_add(table, cell_fixed(panel->agreement, AGREEMENT_DECIMALS).text);
    }
    putchar('\n');
    console_heading("Agreement (adjusted Rand: 0 by chance, 1 for the same clusters)");
    text_table_print(table);
}

static void print(const Study *study)
{
    const Comparison *comparison = study->findings;
    g_autofree char *title = comparison_title(comparison);
    g_autofree char *setting = comparison_setting(comparison);
    g_autofree char *finding = comparison_finding(comparison);
    summary_print_input(study->analysis->fit.space);
    putchar('\n');
    console_heading("%s: %s", title, setting);
    print_panels(comparison, study->analysis->dataset->classes != NULL);
    print_remarks(comparison);
    if (!isnan(comparison_lead(comparison)->agreement) && !comparison_has_costs(comparison))
        print_agreements(comparison);
    putchar('\n');
    console_wrap("", finding);
}

static json_t *panel_object(const void *subject, size_t index)
{
    const Comparison *comparison = subject;
    const Panel *panel = &comparison->panels[index];
    const Analysis *analysis = panel->analysis;
    const MethodOptions *options = &analysis->recipe.options;
    const Method *method = analysis->recipe.method;
    json_t *object =
        json_pack("{ss ss ss? so ss?}", "title", panel->title.text, "method", method->name,
                  "linkage", method->uses & USES_LINKAGE ? linkage_names[options->linkage] : NULL,
                  "seed", method->uses & USES_START ? json_of_count(options->seed) : json_null(),
                  "failure", panel->failure);
    const Clustering *result = panel_result(panel);
    if (!result)
        return object;
    json_t *colours = json_array();
    for (size_t cluster = 0; cluster < result->k; cluster++)
        json_array_append_new(colours, json_of_count(panel->numbers[cluster] + 1));
    json_object_set_new(object, "k", json_of_count(result->k));
    json_object_set_new(object, "sizes", json_of_counts(result->sizes, result->k));
    json_object_set_new(object, "colours", colours);
    json_object_set_new(object, "noise", json_of_count(result->noise));
    json_object_set_new(object, "sse", json_of_number(result->sse));
    if (method->criterion)
        json_object_set_new(object, "criterion", json_of_number(panel_cost(panel)));
    if (comparison->vary == VARY_SEED)
        json_object_set_new(object, "starts", json_of_count(panel->starts));
    if (analysis_sample_rows(analysis))
        json_object_set_new(object, "sample_rows", json_of_count(analysis_sample_rows(analysis)));
    json_object_set_new(object, "converged", json_boolean(result->converged));
    json_object_set_new(object, "adjusted_rand", json_of_number(panel->adjusted_rand));
    json_object_set_new(object, "agreement",
                        json_of_numbers(comparison->agreements[index], comparison->count));
    return object;
}

static void print_json(const Study *study)
{
    const Comparison *comparison = study->findings;
    g_autofree char *finding = comparison_finding(comparison);
    json_report_member("vary", json_string(vary_names[comparison->vary]));
    json_report_member("k", comparison->k > 0 ? json_of_count(comparison->k) : json_null());
    json_report_member("k_chosen", json_boolean(*comparison->k_reason.text));
    json_report_list("panels", comparison->count, panel_object, comparison);
    json_report_member("finding", json_string(finding));
}

const Task compare_task = {
    .name = "compare",
    .activity = "Comparing",
    .uses = variations_use,
    .perform = perform,
    .free_findings = (GDestroyNotify)comparison_free,
    .print = print,
    .print_json = print_json,
};
