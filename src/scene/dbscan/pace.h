// How long DBSCAN's steps take. However many waves there are, they share a bounded time.
#pragma once

#include "method/dbscan/dbscan.h"

double dbscan_step_seconds(const DbscanCourse *course, size_t step);

// Where the playhead is after so many seconds more.
double dbscan_played(const DbscanCourse *course, double playhead, double seconds);
