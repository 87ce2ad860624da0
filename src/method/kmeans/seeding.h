// Where a run starts.
#pragma once

#include "method/kmeans/run.h"

// Each use of chance has its own generator, so that none changes what another draws.
typedef enum { CHANCE_PLUS_PLUS, CHANCE_RESEED, CHANCE_SEARCH } Chance;

GRand *chance_new(uint32_t seed, Chance use);

// Fills the k `centres`, and the k `rows` that they are unless the options give the centres.
// `seed` stands in for that of the options. `rows` may be NULL.
bool seeding_choose(Matrix points, const MethodOptions *options, uint32_t seed, size_t *rows,
                    Matrix centres, Job *job, GError **error);
