// A file of centres to start from.
#pragma once

#include "space/space.h"

// How many a file holds; 0 if it cannot be read.
size_t centres_count(const char *path);

// Reads k centres in the file's units, and makes points of them. Columns are matched to the
// features by name or, failing that, by place.
GArray *centres_read(const char *path, const Space *space, size_t k, Job *job, GError **error);
