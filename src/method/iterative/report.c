// The parts that the reports of k-means and a mixture share.
#include "method/iterative/run.h"

#include "method/summary.h"
#include "report/console.h"

enum { FIRST_ITERATIONS_SHOWN = 16, LAST_ITERATIONS_SHOWN = 4 };

char *iteration_events(const Iteration *iteration)
{
    GString *text = g_string_new(iteration->arrival == ARRIVAL_BY_HAND  ? "after --move"
                                 : iteration->arrival == ARRIVAL_SEARCH ? "after the search"
                                                                        : "");
    if (iteration->reseeded > 0)
        g_string_append_printf(text, "%s%s reseeded", text->len ? "; " : "",
                               text_counted(iteration->reseeded, "empty cluster").text);
    return g_string_free(text, FALSE);
}

// A long run lists its first and last iterations, and those with events.
void run_print_iterations(const Run *run, const char *heading,
                          ShortText (*figure)(const Run *run, const Iteration *iteration))
{
    size_t length = run_length(run);
    bool classes = run->observations.classes;
    g_autoptr(TextTable) table = text_table_new(classes ? "rrrrl" : "rrrl");
    text_table_row(table, "Iteration", "Rows moved", heading, classes ? "Purity" : NULL, NULL);
    bool skipping = false;
    for (size_t i = 0; i < length; i++) {
        const Iteration *iteration = run_iteration(run, i);
        g_autofree char *events = iteration_events(iteration);
        bool shown = i < FIRST_ITERATIONS_SHOWN || i + LAST_ITERATIONS_SHOWN >= length || *events;
        if (!shown && !skipping)
            text_table_row(table, "...", NULL);
        skipping = !shown;
        if (skipping)
            continue;
        text_table_row(table, text_count(i + 1).text, text_count(iteration->moved).text,
                       figure(run, iteration).text, NULL);
        if (classes)
            text_table_add(table, cell_fixed(iteration->purity, PURITY_DECIMALS).text);
        text_table_add(table, events);
    }
    text_table_print(table);
}

void run_print_ending(const Run *run)
{
    bool converged = run_latest(run)->converged;
    console_print("%s after %s%s", converged ? "Converged" : "Stopped",
                  text_counted(run_length(run), "iteration").text,
                  converged ? "" : ", and did not converge; raise --max-iter");
}

void run_warn_if_stopped(const Run *run, const char *name)
{
    if (!run_latest(run)->converged)
        console_notice("%s did not converge in %zu iteration%s; raise --max-iter", name,
                       run_length(run), text_plural(run_length(run)));
}

typedef struct {
    const Run *run;
    AddFigures add_figures;
} Listing;

static json_t *iteration_object(const void *context, size_t index)
{
    static const char *const arrivals[] = {"seeds", "means", "move", "search"};
    const Listing *listing = context;
    const Iteration *iteration = run_iteration(listing->run, index);
    json_t *object = json_pack("{so}", "iteration", json_of_count(index + 1));
    listing->add_figures(object, listing->run, iteration);
    json_object_set_new(object, "from", json_string(arrivals[iteration->arrival]));
    json_object_set_new(object, "sizes", json_of_counts(iteration->sizes, iteration->centres.rows));
    json_object_set_new(object, "centres", json_of_matrix(iteration->centres));
    return object;
}

void run_print_json(const Fit *fit, AddFigures add_figures)
{
    const Run *run = fit->state;
    json_report_member("initial_rows",
                       summary_json_rows(fit->space->dataset, run->initial_rows, run->options.k));
    json_report_list("iterations", run_length(run), iteration_object, &(Listing){run, add_figures});
    json_report_member("converged", json_boolean(run_latest(run)->converged));
}
