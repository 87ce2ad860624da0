#include "method/kmeans/kmeans.h"

#include "method/start.h"
#include "method/summary.h"
#include "method/worked.h"
#include "report/console.h"
#include "report/text_table.h"

#include <math.h>
#include <string.h>

enum { ERROR_DIGITS = 12, COORDINATE_DECIMALS = 3, COORDINATE_DIGITS = 5 };

static ShortText sse_cell(const Run *run, const Iteration *iteration)
{
    return cell_scaled(iteration->sse, run->result->sse, SUM_DIGITS);
}

static void print_ending(const Run *run)
{
    const Clustering *result = run->result;
    run_print_ending(run);
    double before = run->sse_before_search;
    if (before > result->sse)
        console_print("The search lowered the SSE by %s%%, from %s to %s",
                      text_number(100 * (1 - result->sse / before), 3).text,
                      text_number(before, SUM_DIGITS).text,
                      text_number(result->sse, SUM_DIGITS).text);
    else if (!isnan(before))
        console_print("The search found no better clustering");
}

static void print_course(const Recipe *recipe, const Space *space, const Run *run)
{
    g_autofree char *start = start_describe(&recipe->options, space->dataset, run->initial_rows);
    putchar('\n');
    console_heading("k-means with k = %zu, from %s", run->options.k, start);
    run_print_iterations(run, "SSE", sse_cell);
    print_ending(run);
}

// Three decimals, unless they would hide every coordinate's digits.
static bool suits_decimals(Matrix points)
{
    for (size_t i = 0; i < matrix_size(points); i++) {
        if (fabs(points.values[i]) >= 0.1)
            return true;
    }
    return false;
}

static void append_point(GString *line, const double *point, size_t dimensions, bool decimals)
{
    for (size_t i = 0; i < dimensions; i++)
        g_string_append_printf(line, " %s",
                               decimals ? cell_fixed(point[i], COORDINATE_DECIMALS).text
                                        : cell_number(point[i], COORDINATE_DIGITS).text);
}

// The rows, cluster after cluster, for g_free.
static uint32_t *rows_by_cluster(Matrix points, const Iteration *step)
{
    g_autofree uint32_t *labels = g_new(uint32_t, points.rows);
    assign_nearest(points, step->from, labels);
    g_autofree size_t *next = g_new0(size_t, step->from.rows);
    for (size_t cluster = 1; cluster < step->from.rows; cluster++)
        next[cluster] = next[cluster - 1] + step->sizes[cluster - 1];
    uint32_t *rows = g_new0(uint32_t, points.rows);
    for (size_t row = 0; row < points.rows; row++)
        rows[next[labels[row]]++] = (uint32_t)row;
    return rows;
}

static void append_row_name(GString *line, const Dataset *dataset, size_t row)
{
    table_append_row_name(dataset->table, dataset_table_row(dataset, row),
                          g_string_append(line, "  "));
}

// `seeds` are the rows that the centres stand on, or NULL.
static void print_members(const Space *space, const Iteration *step, const size_t *seeds,
                          bool decimals)
{
    Matrix points = space->points;
    g_autofree uint32_t *rows = rows_by_cluster(points, step);
    g_autoptr(GString) line = g_string_new("");
    const uint32_t *row = rows;
    for (size_t cluster = 0; cluster < step->from.rows; cluster++) {
        size_t size = step->sizes[cluster];
        g_string_printf(line, "  Cluster %zu, %zu member%s, centre", cluster + 1, size,
                        text_plural(size));
        append_point(line, matrix_row(step->from, cluster), points.columns, decimals);
        if (seeds)
            append_row_name(line, space->dataset, seeds[cluster]);
        console_print("%s", line->str);
        for (const uint32_t *end = row + size; row < end && !ferror(stdout); row++) {
            append_point(g_string_assign(line, "   "), matrix_row(points, *row), points.columns,
                         decimals);
            append_row_name(line, space->dataset, *row);
            console_print("%s", line->str);
        }
    }
}

static void print_trace(const Space *space, const Run *run)
{
    bool decimals = suits_decimals(space->points);
    for (size_t i = 0; i < run_length(run) && !ferror(stdout); i++) {
        const Iteration *step = run_iteration(run, i);
        g_autofree char *events = iteration_events(step);
        putchar('\n');
        console_heading("Iteration %zu, error %s%s%s", i + 1,
                        text_number(step->distance_sum, ERROR_DIGITS).text, *events ? "; " : "",
                        events);
        print_members(space, step, step->arrival == ARRIVAL_SEEDS ? run->initial_rows : NULL,
                      decimals);
        if (worked_suits(space, step->from.rows)) {
            Matrix earlier = run_iteration(run, i - (i > 0))->from;
            worked_print(worked_distances(space, step->from, earlier, true));
            worked_print(worked_means(space, step->from, step->centres));
        }
    }
    putchar('\n');
    print_ending(run);
    console_print("Final error %s", text_number(run->result->distance_sum, ERROR_DIGITS).text);
}

bool kmeans_print(const Fit *fit, ReportStyle style, Job *job, GError **error)
{
    summary_print_input(fit->space);
    if (style == REPORT_TRACE) {
        print_trace(fit->space, fit->state);
        return true;
    }
    print_course(fit->recipe, fit->space, fit->state);
    if (!summary_print_clusters(fit->space, fit->result, job, error))
        return false;
    advice_print(fit, job);
    return true;
}

void kmeans_warn(const Fit *fit, bool printed)
{
    const Run *run = fit->state;
    if (printed)
        return;
    size_t reseeded = 0;
    for (size_t i = 0; i < run_length(run); i++)
        reseeded += run_iteration(run, i)->reseeded;
    if (reseeded > 0)
        console_notice("an empty cluster was reseeded at a random row, %zu time%s", reseeded,
                       text_plural(reseeded));
    run_warn_if_stopped(run, "k-means");
}

static void add_figures(json_t *object, const Run *run, const Iteration *iteration)
{
    json_object_set_new(object, "purity", json_of_number(iteration->purity));
    json_object_set_new(object, "sse", json_of_number(iteration->sse));
    if (run->options.with_distance_sums)
        json_object_set_new(object, "error", json_of_number(iteration->distance_sum));
    json_object_set_new(object, "moved", json_of_count(iteration->moved));
    json_object_set_new(object, "shift", json_of_number(iteration->shift));
    json_object_set_new(object, "reseeded", json_of_count(iteration->reseeded));
}

void kmeans_print_json(const Fit *fit)
{
    const Run *run = fit->state;
    json_report_member("k", json_of_count(fit->result->k));
    run_print_json(fit, add_figures);
    json_t *result = summary_json_clusters(fit->space, fit->result);
    if (run->options.best)
        json_object_set_new(result, "sse_before_search", json_of_number(run->sse_before_search));
    json_report_member("result", result);
}
