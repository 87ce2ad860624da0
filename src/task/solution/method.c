// A solution as a row of the method table.
#include "report/console.h"
#include "task/solution/report.h"
#include "task/solution/solution.h"

static bool start(Fit *fit, Job *job, GError **error)
{
    Solution *solution = solution_new(fit->space, fit->recipe, job, error);
    fit->state = solution;
    fit->result = solution ? clustering_ref(solution->clustering) : NULL;
    return solution != NULL;
}

static Clustering *clustering(const Fit *fit, G_GNUC_UNUSED size_t step)
{
    return clustering_ref(fit->result);
}

static bool explain(const Fit *fit, Job *job, GError **error)
{
    return solution_explain(fit->state, job, error) != NULL;
}

static const Fit *inner_fit(const Fit *fit)
{
    return &((const Solution *)fit->state)->fit;
}

// The method's own report is never printed.
static void warn(const Fit *fit, bool printed)
{
    const Solution *solution = fit->state;
    if (solution->recipe.method->warn)
        solution->recipe.method->warn(&solution->fit, false);
    if (printed || !solution->sweep)
        return;
    if (solution_lacks_structure(solution))
        console_notice("the rows show no clear clusters; k = %zu is only the best guess",
                       fit->result->k);
    else
        console_notice("chose k = %zu (%s)", fit->result->k,
                       CONFIDENCE_NAMES[solution->sweep->confidence]);
}

const Method solution_method = {
    .name = "result",
    .activity = "Clustering",
    .file_stem = "result",
    .hands_on = recipe_uses,
    .start = start,
    .free_state = (GDestroyNotify)solution_free,
    .steps = fit_one_step,
    .clustering = clustering,
    .explain = explain,
    .inner_fit = inner_fit,
    .print = solution_print,
    .print_json = solution_print_json,
    .warn = warn,
};
