// Many principal components at once, for work that would take too long in all the features. The
// first are right to a few digits, and the last only about span what they should.
#pragma once

#include "space/block.h"
#include "space/standardise.h"

// They are found and applied so many at a time.
enum { LEADING_STEP = BLOCK_VECTORS * COMPONENT_COUNT };

// For block_clear: `count` orthonormal axes, by falling variance, and no more than the features.
// It is incomplete if the job is cancelled.
Matrix leading_axes(const Standardiser *standardiser, size_t count, Job *job);

// For memory_free: the points' coordinates along `count` such axes, or along one for each column if
// that is fewer. `dataset` only names a column in a message, and may be NULL.
bool leading_project(Matrix points, const Dataset *dataset, size_t count, Matrix *projected,
                     Job *job, GError **error);
