// A sweep as a task, and its reports.
#include "method/summary.h"
#include "report/console.h"
#include "task/sweep/sweep.h"

static void *perform(const Study *study, Job *job, GError **error)
{
    const Analysis *analysis = study->analysis;
    return sweep_new(analysis->fit.space, &analysis->recipe, study->options.ks, job, error);
}

// The last three cells are left out without a criterion, and without classes.
static void add_line(TextTable *table, const Study *study, const char *const *cells)
{
    text_table_row(table, cells[0], cells[1], cells[2], cells[3], cells[4], cells[5], NULL);
    if (study->analysis->recipe.method->criterion)
        text_table_add(table, cells[6]);
    if (study->analysis->dataset->classes) {
        text_table_add(table, cells[7]);
        text_table_add(table, cells[8]);
    }
}

static void print_table(const Study *study)
{
    const Sweep *sweep = study->findings;
    const Clustering *first = sweep->entries[0].clustering;
    g_autoptr(TextTable) table = text_table_new("r");
    add_line(table, study,
             (const char *[]){"", "", "", "", "Calinski-", "Davies-", "", "", "Adjusted"});
    add_line(table, study,
             (const char *[]){"k", "SSE", "Error", "Silhouette", "Harabasz", "Bouldin",
                              sweep->method->criterion, "Purity", "Rand"});
    for (const SweepEntry *entry = sweep->entries; entry < sweep->entries + sweep->count; entry++) {
        const Scores *scores = &entry->scores;
        add_line(
            table, study,
            (const char *[]){
                text_short("%s %zu", entry->k == sweep->suggested_k ? "*" : " ", entry->k).text,
                cell_scaled(entry->clustering->sse, first->sse, SUM_DIGITS).text,
                cell_scaled(entry->clustering->distance_sum, first->distance_sum, SUM_DIGITS).text,
                cell_fixed(scores->silhouette, SCORE_DECIMALS).text,
                cell_fixed(scores->calinski_harabasz, 2).text,
                cell_fixed(scores->davies_bouldin, SCORE_DECIMALS).text,
                cell_fixed(entry->criterion, 1).text,
                cell_fixed(scores->purity, PURITY_DECIMALS).text,
                cell_fixed(scores->adjusted_rand, SCORE_DECIMALS).text});
    }
    text_table_print(table);
}

static void print_sweep_caveats(const Space *space, const Sweep *sweep)
{
    size_t sample = space->points.rows;
    g_autoptr(GString) unfinished = g_string_new("");
    for (const SweepEntry *entry = sweep->entries; entry < sweep->entries + sweep->count; entry++) {
        if (!isnan(entry->scores.silhouette))
            sample = MIN(sample, entry->scores.silhouette_rows);
        if (!entry->clustering->converged)
            g_string_append_printf(unfinished, "%s%zu", unfinished->len ? ", " : "", entry->k);
    }
    g_autofree char *shortcuts = sweep_shortcuts(sweep);
    if (shortcuts)
        console_wrap("  ", shortcuts);
    if (sample < space->points.rows)
        console_print("  The silhouette is measured on a sample of %s rows.",
                      text_count(sample).text);
    if (unfinished->len > 0)
        console_print("  Did not converge with k = %s; raise --max-iter.", unfinished->str);
}

static void print(const Study *study)
{
    const Space *space = study->analysis->fit.space;
    const Sweep *sweep = study->findings;
    summary_print_input(space);
    putchar('\n');
    print_table(study);
    print_sweep_caveats(space, sweep);
    putchar('\n');
    if (sweep->suggested_k)
        console_heading("Suggested: k = %zu (%s)", sweep->suggested_k,
                        CONFIDENCE_NAMES[sweep->confidence]);
    else
        console_heading("No clear k");
    console_wrap("", sweep->reason);
    console_print("To see one of these in full, use kreel cluster with -k N.");
}

static json_t *entry_object(const void *sweep, size_t index)
{
    const SweepEntry *entry = &((const Sweep *)sweep)->entries[index];
    const Clustering *result = entry->clustering;
    const Scores *scores = &entry->scores;
    json_t *object = json_object();
    json_object_set_new(object, "k", json_of_count(entry->k));
    json_object_set_new(object, "sse", json_of_number(result->sse));
    json_object_set_new(object, "error", json_of_number(result->distance_sum));
    json_object_set_new(object, "silhouette", json_of_number(scores->silhouette));
    json_object_set_new(object, "silhouette_rows", json_of_count(scores->silhouette_rows));
    json_object_set_new(object, "calinski_harabasz", json_of_number(scores->calinski_harabasz));
    json_object_set_new(object, "davies_bouldin", json_of_number(scores->davies_bouldin));
    if (!isnan(entry->criterion))
        json_object_set_new(object, "criterion", json_of_number(entry->criterion));
    json_object_set_new(object, "purity", json_of_number(scores->purity));
    json_object_set_new(object, "adjusted_rand", json_of_number(scores->adjusted_rand));
    json_object_set_new(object, "sizes", json_of_counts(result->sizes, entry->k));
    json_object_set_new(object, "converged", json_boolean(result->converged));
    return object;
}

static json_t *count_or_null(size_t count)
{
    return count > 0 ? json_of_count(count) : json_null();
}

static void print_json(const Study *study)
{
    const Sweep *sweep = study->findings;
    json_report_list("sweep", sweep->count, entry_object, sweep);
    json_report_member("suggested_k", count_or_null(sweep->suggested_k));
    json_report_member("confidence", json_string(CONFIDENCE_NAMES[sweep->confidence]));
    json_report_member("reason", json_string(sweep->reason));
    json_report_member("larger_k_may_do_better", json_boolean(sweep->cut_short));
    json_report_member("sample_rows", count_or_null(sweep->sample_rows));
    json_report_member("components", count_or_null(sweep->components));
}

static void warn(const Study *study, G_GNUC_UNUSED bool printed)
{
    const Sweep *sweep = study->findings;
    if (sweep->count < (study->options.ks ? study->options.ks->len : USUAL_LAST_K))
        console_notice("the sweep ends at k = %zu, as there are too few distinct rows for more",
                       sweep->entries[sweep->count - 1].k);
}

const Task sweep_task = {
    .name = "sweep",
    .activity = "Trying each k",
    .perform = perform,
    .free_findings = (GDestroyNotify)sweep_free,
    .print = print,
    .print_json = print_json,
    .warn = warn,
};
