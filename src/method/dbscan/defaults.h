// min_rows and eps, chosen from the data. Neither depends on the order of the rows.
#pragma once

#include "method/dbscan/density.h"

size_t dbscan_default_min_rows(size_t rows);

// The eps whose clusters last longest as eps changes, or where none last, one that makes most rows
// core. It has three significant digits, so that it can be reported and typed again, and is 0 if
// fewer than min_rows rows are distinct. Fails if there are fewer than that in all.
bool dbscan_default_eps(const Density *density, double *eps, Job *job, GError **error);

// A positive eps to as many digits.
double dbscan_round_eps(double eps);
