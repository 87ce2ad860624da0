// Davies and Bouldin's index: the mean over clusters of the worst overlap with another, which is
// their two radii together over the distance between their means.
#pragma once

#include "util/job.h"
#include "util/matrix.h"

// A radius is the rows' mean distance from their mean. Empty clusters, and pairs whose means are
// the same, do not count. It measures only the pairs that could be the worst.
double davies_bouldin(Matrix means, const size_t *sizes, const double *distance_sums, Job *job);
