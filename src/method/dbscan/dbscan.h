// DBSCAN (Ester, Kriegel, Sander and Xu, 1996).
//
// A core row has min_rows rows within eps, itself and the boundary included. Core rows within eps
// of each other share a cluster. Any other row joins its nearest core row within eps, or is noise.
// Of equally near core rows it takes the lower, by the first column in which they differ. A
// distance is the root of squared_distance.
#pragma once

#include "method/neighbours/kd_tree.h"
#include "util/job.h"

// How crowded it is around each row: all that DBSCAN can know before eps is chosen.

// Immutable.
typedef struct {
    size_t rows, min_rows;
    KdTree *tree;
    double *core_gaps; // by slot: the square of the core distance
} Density;

// Copies `points`, which are finite and at least one row. `min_rows` is at least 1.
Density *density_new(Matrix points, size_t min_rows, Job *job, GError **error);
void density_free(Density *density);

// The distance to the row's min_rows-th nearest row, counting itself: the least eps that makes it a
// core row. Infinite if there are fewer rows than that.
static inline double density_core_distance(const Density *density, size_t row)
{
    return sqrt(density->core_gaps[density->tree->slot_of[row]]);
}

// Every row's core distance, least first. Free it with g_free.
double *density_curve(const Density *density);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Density, density_free)

typedef enum { ROW_CORE, ROW_BORDER, ROW_NOISE } RowKind;

// Immutable. Only `waves` depends on the order of the rows.
typedef struct {
    size_t rows, min_rows;
    double eps;
    size_t k;           // 0 if every row is noise
    size_t core, noise; // how many rows are of those kinds
    // By row. Clusters are numbered from the largest, equal ones by their lowest core row as above,
    // and noise is k.
    uint32_t *labels;
    uint8_t *kinds; // by row: a RowKind
    // By row: the fewest steps of at most eps, along core rows, from its cluster's first core row.
    // A border row is one step past the core row that it joins, and noise has 0.
    uint32_t *waves;
} Dbscan;

// `eps` is finite and not negative. One density serves any number of them, each at a fraction of
// what it cost to make.
Dbscan *dbscan_new(const Density *density, double eps, Job *job, GError **error);
void dbscan_free(Dbscan *dbscan);

// All that it takes to place new rows.
typedef struct {
    Matrix cores;           // the core rows, in any order; there may be none
    const uint32_t *labels; // of those
    size_t k;
    double eps;
} DbscanModel;

// Gives each of `points` the label of its nearest core row within eps, or k. The rows that made the
// model get the labels that they had.
bool dbscan_apply(DbscanModel model, Matrix points, uint32_t *labels, Job *job, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dbscan, dbscan_free)

// min_rows and eps, chosen from the data. Neither depends on the order of the rows.

size_t dbscan_default_min_rows(size_t rows);

// The eps whose clusters last longest as eps changes, or where none last, one that makes most rows
// core. It has three significant digits, so that it can be reported and typed again, and is 0 if
// fewer than min_rows rows are distinct. Fails if there are fewer than that in all.
bool dbscan_default_eps(const Density *density, double *eps, Job *job, GError **error);

// A positive eps to as many digits.
double dbscan_round_eps(double eps);

// DBSCAN's result as a course of steps. The first finds the core rows, the last leaves the rest as
// noise, and each between them is a wave. The clusters spread one after another from the largest,
// except that all those after the first few spread at once, which changes no result.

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
