// The first principal components: the leading eigenvectors of the covariance matrix.
#pragma once

#include "space/block.h"
#include "space/standardise.h"

// `axes` is a block of zeros, whose first COMPONENT_COUNT rows become unit vectors with their
// largest entry positive. `shares` gets each one's share of the variance. Where the data has fewer
// dimensions than that, the remaining axes and shares are zero.
bool components_find(const Standardiser *standardiser, Matrix axes, double *shares, Job *job,
                     GError **error);
