#include "method/iterative/run.h"
#include "method/mixture/em.h"
#include "method/start.h"
#include "method/summary.h"
#include "report/console.h"
#include "report/text_table.h"

enum { LIKELIHOOD_DECIMALS = 6, PARAMETER_DIGITS = 6, MOST_CLUSTERS_NAMED = 10 };

static void print_start(const Fit *fit)
{
    const MethodOptions *options = &fit->recipe->options;
    const Run *run = fit->state;
    g_autofree char *start = options->best
                                 ? g_strdup("the best of several fits")
                                 : start_describe(options, fit->space->dataset, run->initial_rows);
    putchar('\n');
    console_heading("Gaussian mixture with k = %zu and %s covariances%s", options->k,
                    covariance_names[run_latest(run)->mixture->kind],
                    options->covariance == COVARIANCE_AUTO ? ", chosen by the BIC" : "");
    console_print("From %s", start);
    size_t sample = run->sample_rows;
    if (sample > 0)
        console_print("The start was chosen on a sample of %s rows", text_count(sample).text);
}

static ShortText likelihood_cell(G_GNUC_UNUSED const Run *run, const Iteration *iteration)
{
    return cell_fixed(iteration->log_likelihood, LIKELIHOOD_DECIMALS);
}

static void print_numbers(const char *name, const double *values, size_t count)
{
    g_autoptr(GString) line = g_string_new("");
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(line, " %12s", cell_number(values[i], PARAMETER_DIGITS).text);
    console_print("    %-10s%s", name, line->str);
}

static void print_component(const Iteration *step, size_t cluster)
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

static void print_trace(const Run *run)
{
    for (size_t i = 0; i < run_length(run) && !ferror(stdout); i++) {
        const Iteration *step = run_iteration(run, i);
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
    const Run *run = fit->state;
    summary_print_input(fit->space);
    print_start(fit);
    if (style == REPORT_TRACE)
        print_trace(fit->state);
    else
        run_print_iterations(run, "Log-likelihood", likelihood_cell);
    run_print_ending(run);
    console_print("BIC %s; lower is better", text_number(mixture_run_bic(run), SUM_DIGITS).text);
    return style == REPORT_TRACE || summary_print_clusters(fit->space, fit->result, job, error);
}

// Such as "clusters 2, 5", for g_free; NULL if none is in that state.
static char *name_clusters(const Fit *fit, ComponentState state)
{
    const Iteration *step = run_latest(fit->state);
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
    const Run *run = fit->state;
    for (ComponentState state = COMPONENT_FLAT; state < G_N_ELEMENTS(faults); state++) {
        g_autofree char *clusters = name_clusters(fit, state);
        if (clusters)
            console_notice("%s %s", clusters, faults[state]);
    }
    if (printed)
        return;
    if (run->sample_rows > 0)
        console_notice("the mixture's start was chosen on a sample of %s rows",
                       text_count(run->sample_rows).text);
    run_warn_if_stopped(run, "the mixture");
}

static void add_figures(json_t *object, G_GNUC_UNUSED const Run *run, const Iteration *iteration)
{
    json_object_set_new(object, "log_likelihood", json_of_number(iteration->log_likelihood));
    json_object_set_new(object, "purity", json_of_number(iteration->purity));
    json_object_set_new(object, "moved", json_of_count(iteration->moved));
}

static json_t *component_object(const void *iteration, size_t cluster)
{
    static const char *const states[] = {
        [COMPONENT_SOUND] = "sound",           [COMPONENT_FLAT] = "flat",
        [COMPONENT_EQUAL_ROWS] = "equal rows", [COMPONENT_TOO_FEW_ROWS] = "too few rows",
        [COMPONENT_EMPTY] = "empty",
    };
    const Iteration *step = iteration;
    const Mixture *mixture = step->mixture;
    size_t dimensions = mixture->means.columns;
    Matrix covariance = {matrix_row(mixture->covariances, cluster), dimensions, dimensions};
    return json_pack("{so so so ss}", "weight", json_of_number(mixture->weights[cluster]), "mean",
                     json_of_numbers(matrix_row(mixture->means, cluster), dimensions), "covariance",
                     covariance_is_matrix(mixture->kind)
                         ? json_of_matrix(covariance)
                         : json_of_numbers(covariance.values, mixture->covariances.columns),
                     "state", states[step->states[cluster]]);
}

void mixture_print_json(const Fit *fit)
{
    const Run *run = fit->state;
    size_t k = fit->result->k;
    json_report_member("k", json_of_count(k));
    json_report_member("covariance", json_string(covariance_names[run_latest(run)->mixture->kind]));
    run_print_json(fit, add_figures);
    json_report_list("components", k, component_object, run_latest(run));
    json_t *summary = summary_json_clusters(fit->space, fit->result);
    json_object_set_new(summary, "log_likelihood", json_of_number(run_latest(run)->log_likelihood));
    json_object_set_new(summary, "bic", json_of_number(mixture_run_bic(run)));
    json_report_member("result", summary);
}
