#pragma once

#include "method/tree/forest.h"

// Single linkage and Genie, which merge along the edges of the rows' minimum spanning tree.
bool merge_along_spanning_tree(Forest *forest, Job *job, GError **error);
