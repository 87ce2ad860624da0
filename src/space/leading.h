// Wide points in fewer dimensions, for work that would take too long in all of them.
#pragma once

#include "space/block.h"
#include "table/dataset.h"

// They are found and applied so many at a time.
enum { LEADING_STEP = BLOCK_VECTORS * COMPONENT_COUNT };

// For memory_free: the points' coordinates in about the span of their first `count` principal
// components, which is a multiple of LEADING_STEP. Takes a little over `count` passes. The points
// have a column for each feature of `dataset`, which only names one in a message.
bool leading_project(Matrix points, const Dataset *dataset, size_t count, Matrix *projected,
                     Job *job, GError **error);
