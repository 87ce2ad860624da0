// Whether the textbook's procedure has fallen clearly short of what `kreel cluster` would find.
#include "method/summary.h"

#include "method/trial.h"
#include "report/console.h"
#include "space/sample.h"

// With fewer rows for each cluster, fresh starts would gain by fitting the sample's accidents.
enum { USUAL_ROWS = 2000, ROWS_PER_CLUSTER = 100 };
enum { FRESH_STARTS = 4, FRESH_ITERATIONS = 20, MOST_WORK = 1 << 22 };

static const double CLEAR_GAIN = 0.1;

// The share of the sse in all the features that fresh starts save; 0 if that is not known.
static double gain_in_reach(const Fit *fit, Job *job)
{
    size_t k = fit->result->k;
    size_t count = MIN(fit->space->points.rows, MAX(USUAL_ROWS, ROWS_PER_CLUSTER * k));
    if ((double)count * (double)fit->space->dataset->values.columns * (double)k > MOST_WORK)
        return 0;
    g_autofree uint32_t *rows = sample_rows(fit->space->points.rows, count);
    Matrix points;
    if (!space_full_points(fit->space, rows, count, &points, NULL))
        return 0;
    g_autoptr(Space) sample = space_of_points(points);
    Recipe recipe = trial_recipe(fit->recipe, k);
    recipe.options.best = false;
    recipe.options.restarts = FRESH_STARTS;
    recipe.options.max_iterations = FRESH_ITERATIONS;
    trial_autoclear Fit fresh = {.recipe = &recipe, .space = sample};
    g_autoptr(Clustering) own = clustering_of_sample(fit->result, rows, points);
    return own->sse > 0 && trial_run(&fresh, job, NULL) ? 1 - fresh.result->sse / own->sse : 0;
}

void advice_print(const Fit *fit, Job *job)
{
    double gain = gain_in_reach(fit, job);
    if (gain < CLEAR_GAIN)
        return;
    g_autofree char *text = g_strdup_printf(
        "Other clusters have about %s%% less SSE in all the features. This is the textbook's "
        "procedure; for the best clustering, use kreel cluster with -k %zu.",
        text_fixed(100 * gain, 0).text, fit->result->k);
    putchar('\n');
    console_wrap("", text);
}
