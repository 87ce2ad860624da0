#pragma once

#include "../kmeans/support.h"
#include "method/mixture/em.h"

enum { COVARIANCE_KINDS = COVARIANCE_AUTO };

// The defaults, starting from those centres.
MethodOptions options_from(Matrix centres, CovarianceKind kind);

// Both take over the start of the options. The second is a run that must succeed.
Run *begun(Observations observations, MethodOptions options);
Run *fitted(Matrix points, MethodOptions options);

// For g_ptr_array_unref: no moves yet.
GPtrArray *moves_new(void);
void moves_add(GPtrArray *moves, size_t iteration, size_t cluster, Matrix position);

// Round groups of deviation 1. Row i is of the group of centre i % k.
Matrix points_around(GRand *random, Matrix centres, size_t rows);
