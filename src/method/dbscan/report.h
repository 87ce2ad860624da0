// What the command line says of DBSCAN. Each is as in the method table.
#pragma once

#include "method/method.h"

bool dbscan_print(const Fit *fit, ReportStyle style, Job *job, GError **error);
void dbscan_print_json(const Fit *fit);
void dbscan_warn(const Fit *fit, bool printed);
