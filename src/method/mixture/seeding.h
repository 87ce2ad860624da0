// A mixture's starts: those that k-means would take or, for the best fit, k-means' results.
#pragma once

#include "method/method.h"

enum { BEST_STARTS = 10 };

// How many sets of k centres the options ask for.
size_t mixture_start_count(const MethodOptions *options);

// Sets `starts` to them, for matrix_clear even after a failure.
bool mixture_find_starts(const MethodOptions *options, const Space *space, Matrix *starts, Job *job,
                         GError **error);

// For g_free: the k rows that a computed fit started from; NULL if its centres were not rows.
size_t *mixture_initial_rows(const Fit *fit);
