#include "method/dbscan/dbscan.h"

#include "method/clustering.h"

static void plan_turns(DbscanCourse *course)
{
    const Dbscan *dbscan = course->dbscan;
    size_t last_waves[MOST_TURNS] = {0};
    for (size_t row = 0; row < dbscan->rows; row++) {
        size_t turn = MIN(dbscan->labels[row], CLUSTERS_IN_TURN);
        last_waves[turn] = MAX(last_waves[turn], dbscan->waves[row]);
    }
    course->turns = MIN(dbscan->k, MOST_TURNS);
    course->first_steps[0] = 1;
    for (size_t turn = 0; turn < course->turns; turn++)
        course->first_steps[turn + 1] = course->first_steps[turn] + last_waves[turn] + 1;
}

DbscanCourse *dbscan_course_new(Matrix points, size_t min_rows, double eps, Job *job,
                                GError **error)
{
    g_autoptr(DbscanCourse) course = g_new0(DbscanCourse, 1);
    min_rows = min_rows > 0 ? min_rows : dbscan_default_min_rows(points.rows);
    course->density = density_new(points, min_rows, job_part(job, 0, 0.3), error);
    if (!course->density ||
        (isnan(eps) && !dbscan_default_eps(course->density, &eps, job_part(job, 0.3, 0.7), error)))
        return NULL;
    course->dbscan = dbscan_new(course->density, eps, job_part(job, 0.7, 1), error);
    if (!course->dbscan)
        return NULL;
    plan_turns(course);
    return g_steal_pointer(&course);
}

void dbscan_course_free(DbscanCourse *course)
{
    g_clear_pointer(&course->dbscan, dbscan_free);
    g_clear_pointer(&course->density, density_free);
    g_free(course);
}

uint32_t *dbscan_labels_at(const DbscanCourse *course, size_t step)
{
    const Dbscan *dbscan = course->dbscan;
    uint32_t *labels = labels_new(dbscan->rows);
    for (size_t row = 0; row < dbscan->rows; row++)
        labels[row] = dbscan_step_of_row(course, row) <= step ? dbscan->labels[row] : dbscan->k;
    return labels;
}
