// DBSCAN as a row of the method table. Its state is a DbscanCourse.
#include "method/dbscan/course.h"
#include "method/dbscan/report.h"

static size_t steps(const Fit *fit)
{
    return dbscan_last_step(fit->state) + 1;
}

static Clustering *clustering(const Fit *fit, size_t step)
{
    const DbscanCourse *course = fit->state;
    return clustering_of_labels(space_observations(fit->space), dbscan_labels_at(course, step),
                                course->dbscan->k, NULL);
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
