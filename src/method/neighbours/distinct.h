// Telling rows and values apart.
#pragma once

#include "util/matrix.h"

// For g_free: the step in which each coordinate of the points is recorded, or 0 if most of its
// values occur only once. It is the gap from a typical row's value to the nearest other value, so
// a log scale or a few filled-in values do not hide it. Reads a sample of the rows.
double *resolution(Matrix points);
