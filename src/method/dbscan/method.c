// DBSCAN as a row of the method table. Its state is a DbscanCourse.
#include "method/classifier.h"
#include "method/dbscan/dbscan.h"
#include "method/dbscan/internal.h"
#include "util/text.h"

static const double eps_ratio = 1.1; // of one step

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

static double eps_of(const Fit *fit)
{
    return dbscan_of(fit)->eps;
}

static double min_rows_of(const Fit *fit)
{
    return (double)dbscan_of(fit)->min_rows;
}

// From 0, it goes up to where it first matters.
static bool step_eps(const Fit *fit, int direction, MethodOptions *options)
{
    const Density *density = ((const DbscanCourse *)fit->state)->density;
    double eps = isnan(options->eps) ? eps_of(fit) : options->eps;
    double least = INFINITY;
    for (size_t row = 0; eps == 0 && row < density->rows; row++) {
        double distance = density_core_distance(density, row);
        least = distance > 0 ? MIN(least, distance) : least;
    }
    eps = eps == 0 && direction > 0 ? least : eps;
    options->eps = dbscan_round_eps(eps * pow(eps_ratio, direction));
    return isnormal(options->eps);
}

// Eps stays as it is, so that one thing changes at a time.
static bool step_min_rows(const Fit *fit, int direction, MethodOptions *options)
{
    size_t min_rows = options->min_rows > 0 ? options->min_rows : (size_t)min_rows_of(fit);
    options->eps = isnan(options->eps) ? eps_of(fit) : options->eps;
    options->min_rows = direction > 0 ? min_rows + 1 : min_rows - 1;
    return direction > 0 ? min_rows < MIN(fit->space->points.rows, MOST_MIN_ROWS) : min_rows > 1;
}

// A given eps holds fewer of the rows, so fewer must do.
static bool thin(MethodOptions *options, size_t rows, double share)
{
    if (isnan(options->eps))
        return true;
    size_t given = options->min_rows ? options->min_rows : dbscan_default_min_rows(rows);
    options->min_rows = 1 + (size_t)round(share * (double)(given - 1));
    return false;
}

static char *describe(const Fit *fit)
{
    const Dbscan *dbscan = dbscan_of(fit);
    return g_strdup_printf("DBSCAN (%zu row%s within %s)", dbscan->min_rows,
                           text_plural(dbscan->min_rows), text_exact(dbscan->eps).text);
}

static bool is_core(const Fit *fit, size_t row)
{
    return dbscan_of(fit)->kinds[row] == ROW_CORE;
}

// A new row joins its nearest core row within eps, as a border row does, or is noise.
static const Classifier classifier = {
    .save = saved_rows_save,
    .rows_held = "the core rows",
    .holds = is_core,
    .reach = eps_of,
    .load = saved_rows_load,
    .free_state = saved_rows_free,
    .classify = saved_rows_classify,
};

const Method dbscan_method = {
    .name = "dbscan",
    .title = "DBSCAN",
    .uses = USES_DENSITY,
    .has = HAS_NEIGHBOURS,
    .settings = {{.name = "eps", .value = eps_of, .step = step_eps},
                 {.name = "min-rows", .value = min_rows_of, .step = step_min_rows}},
    .start = start,
    .free_state = (GDestroyNotify)dbscan_course_free,
    .steps = steps,
    .clustering = clustering,
    .thin = thin,
    .classifier = &classifier,
    .describe = describe,
    .print = dbscan_print,
    .print_json = dbscan_print_json,
    .warn = dbscan_warn,
};
