// DBSCAN straight from the definitions, in quadratic time.
#pragma once

#include "method/dbscan/dbscan.h"

double brute_force_core_distance(Matrix points, size_t row, size_t min_rows);

// The row's nearest core row of `points` within eps, or points.rows.
size_t brute_force_nearest_core(Matrix points, const Dbscan *dbscan, const double *point);

// Checks every field against the eps and min_rows that it states.
void assert_is_dbscan(const Dbscan *dbscan, Matrix points);
