// A way out of a local maximum: cut every bell into pieces, let EM move those to where they fit,
// and merge the most alike until there are k again.
#pragma once

#include "method/mixture/mixture.h"
#include "util/job.h"

enum { ITERATIONS_OF_PIECES = 10 };

// Each bell is halved `halvings` times, at random. The new mixture is a place for EM to start.
Mixture *split_and_merge(const Mixture *mixture, Matrix points, unsigned halvings, GRand *random,
                         const Job *job, GError **error);
