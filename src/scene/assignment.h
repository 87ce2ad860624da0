// Each row's cluster, recomputed from the centres when a picture needs it.
#pragma once

#include "method/kmeans/run.h"
#include "scene/stage.h"

// Reference-counted.
typedef struct Assignment Assignment;

// Borrows the points and copies the centres. The pass over the rows waits for the first use.
Assignment *assignment_new(Matrix points, Matrix centres);
void assignment_unref(Assignment *assignment);

// Safe from any thread.
const uint32_t *assignment_labels(Assignment *assignment);

// For a cloud. The stage's list keeps the assignment alive.
CloudColours assignment_colours(Assignment *assignment, const Stage *stage, const Colour *palette);

enum { CACHED_ASSIGNMENTS = 4 };

// The assignments of the iterations last shown. All zeros is empty.
typedef struct {
    GMutex lock;
    size_t indices[CACHED_ASSIGNMENTS];
    Assignment *slots[CACHED_ASSIGNMENTS];
} AssignmentCache;

// A new reference. Safe from any thread.
Assignment *assignment_cache_get(AssignmentCache *cache, Matrix points, const Run *run,
                                 size_t index);
void assignment_cache_clear(AssignmentCache *cache);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assignment, assignment_unref)
