// The rule by which a row that is not core, or is new, joins a cluster.
#pragma once

#include "method/neighbours/kd_tree.h"
#include "util/job.h"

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
