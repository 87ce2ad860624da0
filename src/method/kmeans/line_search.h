// In one dimension, the nearest of many centres is found by bisection.
#pragma once

#include "method/kmeans/float_filter.h"

// The centres in rising order, between two infinities at each end. Released with g_free.
Keyed *line_new(Matrix centres);

// Fills the batch's `nearest` and `gaps`. False if any was a close call.
bool line_measure(Batch *batch, const FloatFilter *filter, const double *values);
