#pragma once

#include "kmeans/run.h"

// Whether these points can be clustered in this way. Takes one pass over them.
bool kmeans_options_check(const KmeansOptions *options, Matrix points, const Job *job,
                          GError **error);
