// DBSCAN's result as a course of steps. The first finds the core rows, the last leaves the rest as
// noise, and each between them is a wave. The clusters spread one after another from the largest,
// except that all those after the first few spread at once, which changes no result.
#pragma once

#include "method/dbscan/dbscan.h"

enum { CLUSTERS_IN_TURN = 8, MOST_TURNS = CLUSTERS_IN_TURN + 1 };

// The state of a fit. Immutable.
typedef struct {
    Density *density;
    Dbscan *dbscan;
    size_t turns;
    size_t first_steps[MOST_TURNS + 1]; // of each turn, and then the last step
} DbscanCourse;

// `min_rows` may be 0 and `eps` NaN, to have them chosen from the points.
DbscanCourse *dbscan_course_new(Matrix points, size_t min_rows, double eps, Job *job,
                                GError **error);
void dbscan_course_free(DbscanCourse *course);

static inline size_t dbscan_last_step(const DbscanCourse *course)
{
    return course->first_steps[course->turns];
}

// The step that settles what the row is.
static inline size_t dbscan_step_of_row(const DbscanCourse *course, size_t row)
{
    const Dbscan *dbscan = course->dbscan;
    size_t label = dbscan->labels[row];
    if (label == dbscan->k)
        return dbscan_last_step(course);
    return course->first_steps[MIN(label, CLUSTERS_IN_TURN)] + dbscan->waves[row];
}

// From labels_new. The rows that no wave has reached by the end of the step are noise so far.
uint32_t *dbscan_labels_at(const DbscanCourse *course, size_t step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DbscanCourse, dbscan_course_free)
