// A new row joins its nearest core row within eps, as a border row does, or is noise.
#include "method/dbscan/course.h"
#include "method/neighbours/saved_rows.h"

static const Dbscan *dbscan_of(const Fit *fit)
{
    return ((const DbscanCourse *)fit->state)->dbscan;
}

static bool is_core(const Fit *fit, size_t row)
{
    return dbscan_of(fit)->kinds[row] == ROW_CORE;
}

static bool save(const Fit *fit, json_t *json, GError **error)
{
    return saved_rows_save(fit, is_core, dbscan_of(fit)->eps, json, error);
}

const Classifier dbscan_classifier = {
    .save = save,
    .rows_held = "the core rows",
    .load = saved_rows_load,
    .free_state = saved_rows_free,
    .classify = saved_rows_classify,
};
