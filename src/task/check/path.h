// k-means, run by a procedure that may have slips in it.
#pragma once

#include "task/check/variant.h"

// The centres that a run passes through: the seeds, and then those after each iteration.
typedef struct {
    size_t k, dimensions;
    bool manhattan;
    GArray *centres;  // of double
    size_t states;    // one more than the iterations
    size_t first_end; // the last state, or the first of a cycle in which the run goes on for ever
} Path;

// `options` have a resolved start and tolerance. Clear the path whether or not this succeeds.
bool path_follow(Path *path, const Variant *variant, const Procedure *procedure,
                 const MethodOptions *options, Job *job, GError **error);
void path_clear(Path *path);

static inline Matrix path_centres(const Path *path, size_t state)
{
    size_t first = state * path->k * path->dimensions;
    return (Matrix){&g_array_index(path->centres, double, first), path->k, path->dimensions};
}

// By Euclid's distance, or else by the sum of the differences.
uint32_t path_nearest(const double *point, Matrix centres, bool manhattan);
void path_assign(Matrix points, Matrix centres, bool manhattan, uint32_t *labels);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Path, path_clear)
