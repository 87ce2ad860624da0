#include "method/mixture/report.h"

#include "method/mixture/run.h"
#include "method/start.h"
#include "method/summary.h"
#include "report/console.h"
#include "report/text_table.h"

enum { LIKELIHOOD_DECIMALS = 6, PARAMETER_DIGITS = 6, MOST_CLUSTERS_NAMED = 10 };

static void print_start(const Fit *fit)
{
    const MethodOptions *options = &fit->recipe->options;
    const MixtureResult *result = mixture_run_result(fit->state);
    g_autofree char *start =
        options->best ? g_strdup("the best of several fits")
                      : start_describe(options, fit->space->dataset, result->initial_rows);
    putchar('\n');
    console_heading("Gaussian mixture with k = %zu and %s covariances%s", options->k,
                    covariance_names[result->last->mixture->kind],
                    options->covariance == COVARIANCE_AUTO ? ", chosen by the BIC" : "");
    console_print("From %s", start);
    size_t sample = result->sample_rows;
    if (sample > 0)
        console_print("The start was chosen on a sample of %s rows", text_count(sample).text);
}

static void print_iterations(const MixtureRun *run, bool classes)
{
    size_t length = mixture_run_length(run);
    g_autoptr(TextTable) table = text_table_new(classes ? "rrrrl" : "rrrl");
    text_table_row(table, "Iteration", "Rows moved", "Log-likelihood", classes ? "Purity" : NULL,
                   NULL);
    bool skipping = false;
    for (size_t i = 0; i < length; i++) {
        const MixtureIteration *step = mixture_run_iteration(run, i);
        bool by_hand = step->arrival == ARRIVAL_BY_HAND;
        if (!summary_lists_iteration(table, i, length, by_hand, &skipping))
            continue;
        text_table_row(table, text_count(i + 1).text, text_count(step->moved).text,
                       cell_fixed(step->log_likelihood, LIKELIHOOD_DECIMALS).text, NULL);
        if (classes)
            text_table_add(table, cell_fixed(step->purity, PURITY_DECIMALS).text);
        text_table_add(table, by_hand ? "after --move" : "");
    }
    text_table_print(table);
}

static void print_numbers(const char *name, const double *values, size_t count)
{
    g_autoptr(GString) line = g_string_new("");
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(line, " %12s", cell_number(values[i], PARAMETER_DIGITS).text);
    console_print("    %-10s%s", name, line->str);
}

static void print_component(const MixtureIteration *step, size_t cluster)
{
    const Mixture *mixture = step->mixture;
    size_t size = step->sizes[cluster];
    size_t dimensions = mixture->means.columns;
    console_print("  Cluster %zu, %zu member%s, weight %s", cluster + 1, size, text_plural(size),
                  text_number(mixture->weights[cluster], PARAMETER_DIGITS).text);
    print_numbers("mean", matrix_row(mixture->means, cluster), dimensions);
    const char *name = covariance_is_matrix(mixture->kind) ? "covariance" : "variance";
    size_t count = mixture->covariances.columns;
    for (size_t first = 0; first < count; first += dimensions)
        print_numbers(first ? "" : name, matrix_row(mixture->covariances, cluster) + first,
                      MIN(dimensions, count));
}

static void print_trace(const MixtureRun *run)
{
    for (size_t i = 0; i < mixture_run_length(run) && !ferror(stdout); i++) {
        const MixtureIteration *step = mixture_run_iteration(run, i);
        putchar('\n');
        console_heading("Iteration %zu, log-likelihood %s%s", i + 1,
                        text_fixed(step->log_likelihood, LIKELIHOOD_DECIMALS).text,
                        step->arrival == ARRIVAL_BY_HAND ? "; after --move" : "");
        for (size_t cluster = 0; cluster < step->mixture->means.rows; cluster++)
            print_component(step, cluster);
    }
    putchar('\n');
}

bool mixture_print(const Fit *fit, ReportStyle style, Job *job, GError **error)
{
    const MixtureResult *result = mixture_run_result(fit->state);
    summary_print_input(fit->space);
    print_start(fit);
    if (style == REPORT_TRACE)
        print_trace(fit->state);
    else
        print_iterations(fit->state, fit->space->dataset->classes != NULL);
    summary_print_ending(result->converged, mixture_run_length(fit->state));
    console_print("BIC %s; lower is better", text_number(result->bic, SUM_DIGITS).text);
    return style == REPORT_TRACE || summary_print_clusters(fit->space, fit->result, job, error);
}

// Such as "clusters 2, 5", for g_free; NULL if none is in that state.
static char *name_clusters(const Fit *fit, ComponentState state)
{
    const MixtureIteration *step = mixture_run_result(fit->state)->last;
    g_autoptr(GString) list = g_string_new("");
    size_t count = 0;
    for (size_t cluster = 0; cluster < step->mixture->means.rows; cluster++)
        if (step->states[cluster] == state && count++ < MOST_CLUSTERS_NAMED)
            g_string_append_printf(list, "%s%zu", list->len ? ", " : "",
                                   fit_number(fit, cluster) + 1);
    if (count > MOST_CLUSTERS_NAMED)
        g_string_append_printf(list, " and %s more", text_count(count - MOST_CLUSTERS_NAMED).text);
    return count > 0 ? g_strdup_printf("cluster%s %s", text_plural(count), list->str) : NULL;
}

void mixture_warn(const Fit *fit, bool printed)
{
    static const char *const faults[] = {
        [COMPONENT_FLAT] = "collapsed in a direction in which the rows do not vary, which inflates "
                           "the likelihood; leave out features that have few values or follow "
                           "from others",
        [COMPONENT_EQUAL_ROWS] = "collapsed onto equal rows, which inflates the likelihood; try a "
                                 "smaller k",
        [COMPONENT_TOO_FEW_ROWS] = "collapsed onto too few rows to have a shape, which inflates "
                                   "the likelihood; try a smaller k or a simpler --covariance",
        [COMPONENT_EMPTY] = "ended with no share of any row; try another start or a smaller k",
    };
    const MixtureResult *result = mixture_run_result(fit->state);
    for (ComponentState state = COMPONENT_FLAT; state < G_N_ELEMENTS(faults); state++) {
        g_autofree char *clusters = name_clusters(fit, state);
        if (clusters)
            console_notice("%s %s", clusters, faults[state]);
    }
    if (printed)
        return;
    size_t length = mixture_run_length(fit->state);
    if (result->sample_rows > 0)
        console_notice("the mixture's start was chosen on a sample of %s rows",
                       text_count(result->sample_rows).text);
    if (!result->converged)
        console_notice("the mixture did not converge in %zu iteration%s; raise --max-iter", length,
                       text_plural(length));
}
