// Choosing where a run starts: the best of several starts, and a search beyond it.
#pragma once

#include "method/mixture/run.h"

// Runs each start briefly, and sets the result's `start` and `sample_rows`. If the options ask for
// a search, it also sets `found`, for mixture_free. Its effort is counted, never timed, so the
// choice depends on the data and the options alone.
bool mixture_choose_start(Matrix points, const MixtureOptions *options, MixtureResult *result,
                          Mixture **found, Job *job, GError **error);

// For matrix_clear: a copy of enough rows to judge a start for k bells by, or of all.
Matrix mixture_sample(Matrix points, size_t k);
