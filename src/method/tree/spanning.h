#pragma once

#include "method/tree/forest.h"

// Single linkage: merges along the rows' minimum spanning tree, shortest edge first.
bool merge_along_spanning_tree(Forest *forest, Job *job, GError **error);
