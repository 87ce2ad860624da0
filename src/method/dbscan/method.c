// DBSCAN as a row of the method table. Its state is a DbscanCourse.
#include "method/dbscan/course.h"
#include "method/dbscan/report.h"

static size_t steps(const Fit *fit)
{
    return dbscan_last_step(fit->state) + 1;
}

// The rows that no wave has reached are noise so far.
static Clustering *clustering(const Fit *fit, size_t step)
{
    const DbscanCourse *course = fit->state;
    const Dbscan *dbscan = course->dbscan;
    uint32_t *labels = labels_new(dbscan->rows);
    for (size_t row = 0; row < dbscan->rows; row++)
        labels[row] = dbscan_step_of_row(course, row) <= step ? dbscan->labels[row] : dbscan->k;
    return clustering_of_labels(space_observations(fit->space), labels, dbscan->k, NULL);
}

static bool start(Fit *fit, Job *job, GError **error)
{
    const MethodOptions *options = &fit->recipe->options;
    fit->state = dbscan_course_new(fit->space->points, options->min_rows, options->eps, job, error);
    if (fit->state)
        fit->result = clustering(fit, steps(fit) - 1);
    return fit->state != NULL;
}

const Method dbscan_method = {
    .name = "dbscan",
    .activity = "Finding dense regions",
    .file_suffix = "_dbscan",
    .uses = USES_DENSITY,
    .start = start,
    .free_state = (GDestroyNotify)dbscan_course_free,
    .steps = steps,
    .clustering = clustering,
    .print = dbscan_print,
    .print_json = dbscan_print_json,
    .warn = dbscan_warn,
};
