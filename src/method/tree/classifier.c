// A new row joins the cluster of its nearest row. Centres would not do: the rows of a tree's
// cluster need not be nearest to their own.
#include "method/kmeans/distinct.h"
#include "method/neighbours/saved_rows.h"

static bool save(const Fit *fit, json_t *json, GError **error)
{
    size_t k = fit->result->k;
    if (distinct_rows(fit->space->points, k, NULL) < k)
        return fail(error, "this cut parts equal rows, which no model can: choose a smaller -k");
    return saved_rows_save(fit, NULL, INFINITY, json, error);
}

const Classifier tree_classifier = {
    .save = save,
    .rows_held = "every row",
    .load = saved_rows_load,
    .free_state = saved_rows_free,
    .classify = saved_rows_classify,
};
