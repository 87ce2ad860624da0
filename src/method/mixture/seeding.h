// A mixture's starts: those that k-means would take or, for the best fit, k-means' results.
#pragma once

#include "method/method.h"

// Sets `starts` to sets of k centres, for matrix_clear even after a failure.
bool mixture_find_starts(const MethodOptions *options, const Space *space, Matrix *starts, Job *job,
                         GError **error);

// For g_free: the k rows that a computed fit started from; NULL if its centres were not rows.
size_t *mixture_initial_rows(const Fit *fit);
