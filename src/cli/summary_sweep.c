#include "cli/summary.h"

#include "cli/console.h"
#include "cli/grid.h"

#include <math.h>

static void add_sweep_row(Grid *grid, const Sweep *sweep, const SweepEntry *entry, bool classes)
{
    const RunResult *first = run_result(sweep->entries[0].run);
    const RunResult *result = run_result(entry->run);
    const Scores *scores = &entry->scores;
    g_autofree char *k =
        g_strdup_printf("%s %zu", entry->k == sweep->suggested_k ? "*" : " ", entry->k);
    grid_row(grid, k, cell_scaled(result->sse, first->sse, SUM_DIGITS).text,
             cell_scaled(result->error, first->error, SUM_DIGITS).text,
             cell_fixed(scores->silhouette, SCORE_DECIMALS).text,
             cell_fixed(scores->calinski_harabasz, 2).text,
             cell_fixed(scores->davies_bouldin, SCORE_DECIMALS).text, NULL);
    if (classes) {
        grid_add(grid, cell_fixed(scores->purity, PURITY_DECIMALS).text);
        grid_add(grid, cell_fixed(scores->adjusted_rand, SCORE_DECIMALS).text);
    }
}

static void print_sweep_caveats(const Space *space, const Sweep *sweep)
{
    size_t sample = space->points.rows;
    g_autoptr(GString) unfinished = g_string_new("");
    for (const SweepEntry *entry = sweep->entries; entry < sweep->entries + sweep->count; entry++) {
        if (!isnan(entry->scores.silhouette))
            sample = MIN(sample, entry->scores.silhouette_rows);
        if (!run_result(entry->run)->converged)
            g_string_append_printf(unfinished, "%s%zu", unfinished->len ? ", " : "", entry->k);
    }
    if (sample < space->points.rows)
        console_print("  The silhouette is measured on a sample of %s rows.",
                      text_count(sample).text);
    if (unfinished->len > 0)
        console_print("  Did not converge with k = %s; raise --max-iter.", unfinished->str);
}

void summary_print_sweep(const Space *space, const Sweep *sweep)
{
    bool classes = space->dataset->classes != NULL;
    g_autoptr(Grid) grid = grid_new("r");
    // Without classes, a NULL ends each heading early.
    grid_row(grid, "", "", "", "", "Calinski-", "Davies-", classes ? "" : NULL, "Adjusted", NULL);
    grid_row(grid, "k", "SSE", "Error", "Silhouette", "Harabasz", "Bouldin",
             classes ? "Purity" : NULL, "Rand", NULL);
    for (size_t i = 0; i < sweep->count; i++)
        add_sweep_row(grid, sweep, &sweep->entries[i], classes);
    putchar('\n');
    grid_print(grid);
    print_sweep_caveats(space, sweep);
    putchar('\n');
    if (sweep->suggested_k)
        console_heading("Suggested: k = %zu", sweep->suggested_k);
    else
        console_heading("No clear k");
    console_wrap(sweep->reason, 0, CONSOLE_WIDTH);
    console_print("To see one of these in full, use kreel run with -k N --init kmeans++ --best.");
}
