// How crowded it is around each row: all that DBSCAN can know before eps is chosen.
#pragma once

#include "method/neighbours/kd_tree.h"
#include "util/job.h"

// Immutable and reference-counted.
typedef struct {
    size_t rows, min_rows;
    KdTree *tree;
    double *core_gaps; // by slot: the square of the core distance
} Density;

// Copies `points`, which are finite and at least one row. `min_rows` is at least 1.
Density *density_new(Matrix points, size_t min_rows, Job *job, GError **error);
Density *density_ref(Density *density);
void density_unref(Density *density);

// The distance to the row's min_rows-th nearest row, counting itself: the least eps that makes it a
// core row. Infinite if there are fewer rows than that.
static inline double density_core_distance(const Density *density, size_t row)
{
    return sqrt(density->core_gaps[density->tree->slot_of[row]]);
}

// Every row's core distance, least first. Free it with g_free.
double *density_curve(const Density *density);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Density, density_unref)
