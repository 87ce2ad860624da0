#pragma once

#include "../kmeans/support.h"
#include "method/mixture/run.h"

enum { COVARIANCE_KINDS = COVARIANCE_AUTO };

// The defaults, starting from those centres.
MethodOptions options_from(Matrix centres, CovarianceKind kind);

// Both take over the start of the options. The second is a run that must succeed.
MixtureRun *begun(Observations observations, MethodOptions options);
MixtureRun *fitted(Matrix points, MethodOptions options);
const MixtureIteration *final_iteration(const MixtureRun *run);

// For g_ptr_array_unref: no moves yet.
GPtrArray *moves_new(void);
void moves_add(GPtrArray *moves, size_t iteration, size_t cluster, Matrix position);

// Round groups of deviation 1. Row i is of the group of centre i % k.
Matrix points_around(GRand *random, Matrix centres, size_t rows);
