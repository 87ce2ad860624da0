#pragma once

#include "method/kmeans/run.h"

// Whether these points can be clustered in this way. Reads rows until k of them are distinct.
bool kmeans_options_check(const MethodOptions *options, Matrix points, const Job *job,
                          GError **error);
