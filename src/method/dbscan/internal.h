// What the files of DBSCAN share with each other.
#pragma once

#include "method/dbscan/dbscan.h"
#include "method/method.h"

// The rule by which a row that is not core, or is new, joins a cluster.

// The tags of slots. kd_tags_new leaves them all open.
enum { SLOT_OPEN, SLOT_SHUNNED };

// The greatest gap whose root is at most `eps`.
double gap_within(double eps);

// By the first column in which the two slots' rows differ.
bool slot_is_lower(const KdTree *tree, uint32_t slot, uint32_t rival);

// Sets nearest[row], for each of `rows` (of `points`), to the nearest open slot within the gap
// `limit`, or KD_NONE. It is quickest if rows near one another in the list are near in space.
bool find_nearest_cores(const KdTree *tree, KdTags tags, double limit, Matrix points,
                        const uint32_t *rows, size_t count, uint32_t *nearest, Job *job,
                        GError **error);

// Follows DBSCAN's clusters through every eps at once.

// What holds for every eps from `low` to just under `high`, which may be infinite.
typedef struct {
    double low, high;
    double share; // of the rows, that are core rows of living clusters
    double score; // from 0 to 1
} EpsRange;

typedef void EpsListener(void *context, EpsRange range);

// A cluster lives from the eps at which it has min_rows distinct core rows, or is made of two
// others, to the eps at which it meets another. An eps scores the sum, over the clusters alive, of
//
//     share of the rows that it holds  x  share that it never holds  x  (1 - (birth / death)^2)
//
// The ranges come in rising order. The density has at least min_rows rows.
bool score_every_eps(const Density *density, EpsListener *listener, void *context, Job *job,
                     GError **error);

static inline const Dbscan *dbscan_of(const Fit *fit)
{
    return ((const DbscanCourse *)fit->state)->dbscan;
}

// What the command line says of DBSCAN. Each is as in the method table.

bool dbscan_print(const Fit *fit, ReportStyle style, Job *job, GError **error);
void dbscan_print_json(const Fit *fit);
void dbscan_warn(const Fit *fit, bool printed);
