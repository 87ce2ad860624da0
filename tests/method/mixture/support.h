#pragma once

#include "../kmeans/support.h"
#include "method/mixture/run.h"

enum { COVARIANCE_KINDS = COVARIANCE_SPHERICAL + 1 };

// The defaults, starting from those centres.
MixtureOptions options_from(Matrix centres, CovarianceKind kind);

// A run that must succeed.
MixtureRun *fitted(Matrix points, MixtureOptions options);
const MixtureIteration *final_iteration(const MixtureRun *run);

// For g_ptr_array_unref: no moves yet.
GPtrArray *moves_new(void);
void moves_add(GPtrArray *moves, size_t iteration, size_t cluster, Matrix position);

// Round groups of deviation 1. Row i is of the group of centre i % k.
Matrix points_around(GRand *random, Matrix centres, size_t rows);
