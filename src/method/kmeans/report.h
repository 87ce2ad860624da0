// What the command line says of a run. Each is as in the method table.
#pragma once

#include "method/method.h"

bool kmeans_print(const Fit *fit, ReportStyle style, Job *job, GError **error);
void kmeans_print_json(const Fit *fit);
void kmeans_warn(const Fit *fit, bool printed);
