#include "method/dbscan/internal.h"

#include "method/dbscan/dbscan.h"
#include "method/summary.h"
#include "report/console.h"

static size_t border_rows(const Dbscan *dbscan)
{
    return dbscan->rows - dbscan->core - dbscan->noise;
}

// The settings that were not given, as options, for g_free; empty if both were.
static char *chosen_settings(const Fit *fit)
{
    const MethodOptions *options = &fit->recipe->options;
    const Dbscan *dbscan = dbscan_of(fit);
    GString *text = g_string_new("");
    if (isnan(options->eps))
        g_string_append_printf(text, " --eps %s", text_exact(dbscan->eps).text);
    if (options->min_rows == 0)
        g_string_append_printf(text, " --min-rows %zu", dbscan->min_rows);
    return g_strchug(g_string_free(text, FALSE));
}

static void print_outcome(const Fit *fit)
{
    const Dbscan *dbscan = dbscan_of(fit);
    g_autofree char *chosen = chosen_settings(fit);
    putchar('\n');
    console_heading("DBSCAN, where a core row has %s within eps = %s",
                    text_counted(dbscan->min_rows, "row").text, text_exact(dbscan->eps).text);
    if (*chosen)
        console_print("Chosen from the data: %s", chosen);
    console_print("%s, from %s core and %s border rows; %s of noise",
                  text_counted(dbscan->k, "cluster").text, text_count(dbscan->core).text,
                  text_count(border_rows(dbscan)).text, text_counted(dbscan->noise, "row").text);
}

static int by_cluster_and_wave(const void *a, const void *b, void *data)
{
    const Dbscan *dbscan = data;
    uint32_t one = *(const uint32_t *)a;
    uint32_t other = *(const uint32_t *)b;
    const uint32_t *keys =
        dbscan->labels[one] != dbscan->labels[other] ? dbscan->labels : dbscan->waves;
    return (keys[one] > keys[other]) - (keys[one] < keys[other]);
}

static void print_wave(const Fit *fit, const uint32_t *rows, size_t count)
{
    const Dbscan *dbscan = dbscan_of(fit);
    const Dataset *dataset = fit->space->dataset;
    size_t label = dbscan->labels[*rows];
    size_t wave = dbscan->waves[*rows];
    if (wave == 0)
        putchar('\n');
    if (label == dbscan->k)
        console_heading("Noise");
    else if (wave == 0)
        console_heading("Cluster %zu starts from", label + 1);
    else
        console_print("  Wave %zu reaches", wave);
    g_autoptr(GString) names = g_string_new("");
    for (const uint32_t *row = rows; row < rows + count; row++) {
        table_append_row_name(dataset->table, dataset_table_row(dataset, *row),
                              g_string_append(names, row > rows ? ", " : ""));
        g_string_append(names, dbscan->kinds[*row] == ROW_BORDER ? " (border)" : "");
    }
    console_wrap("    ", names->str);
}

static void print_trace(const Fit *fit)
{
    const Dbscan *dbscan = dbscan_of(fit);
    g_autofree uint32_t *rows = g_new(uint32_t, dbscan->rows);
    for (uint32_t row = 0; row < dbscan->rows; row++)
        rows[row] = row;
    g_qsort_with_data(rows, (int)dbscan->rows, sizeof *rows, by_cluster_and_wave, (void *)dbscan);
    for (size_t first = 0, end = 0; first < dbscan->rows && !ferror(stdout); first = end) {
        while (end < dbscan->rows &&
               by_cluster_and_wave(rows + first, rows + end, (void *)dbscan) == 0)
            end++;
        print_wave(fit, rows + first, end - first);
    }
}

bool dbscan_print(const Fit *fit, ReportStyle style, Job *job, GError **error)
{
    summary_print_input(fit->space);
    print_outcome(fit);
    if (style != REPORT_TRACE)
        return summary_print_clusters(fit->space, fit->result, job, error);
    print_trace(fit);
    return true;
}

void dbscan_print_json(const Fit *fit)
{
    const Dbscan *dbscan = dbscan_of(fit);
    json_report_member("eps", json_of_number(dbscan->eps));
    json_report_member("min_rows", json_of_count(dbscan->min_rows));
    json_report_member("k", json_of_count(dbscan->k));
    json_t *result = summary_json_clusters(fit->space, fit->result);
    json_object_set_new(result, "core", json_of_count(dbscan->core));
    json_object_set_new(result, "border", json_of_count(border_rows(dbscan)));
    json_object_set_new(result, "noise", json_of_count(dbscan->noise));
    json_report_member("result", result);
}

void dbscan_warn(const Fit *fit, bool printed)
{
    const Dbscan *dbscan = dbscan_of(fit);
    g_autofree char *chosen = chosen_settings(fit);
    if (*chosen && !printed)
        console_notice("chose %s from the data", chosen);
    if (dbscan->min_rows > dbscan->rows)
        console_notice("DBSCAN found no cluster, and every row is noise: --min-rows is more than "
                       "all the rows");
    else if (dbscan->k == 0)
        console_notice("DBSCAN found no cluster, and every row is noise; raise --eps or lower "
                       "--min-rows");
    else if (dbscan->k == 1)
        console_notice("DBSCAN found only one cluster; %s", isnan(fit->recipe->options.eps)
                                                                ? "no eps parts the rows clearly"
                                                                : "a smaller --eps may part it");
}
