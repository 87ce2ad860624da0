// A file's bytes.
#pragma once

#include "util/job.h"

// Reads a file, a pipe or "-" to its end. A file that changes meanwhile is refused.
GBytes *source_read(const char *path, const Job *job, GError **error);
