// A solution's part of the method table. The state of the fit is a Solution.
#pragma once

#include "method/method.h"

bool solution_print(const Fit *fit, ReportStyle style, Job *job, GError **error);
void solution_print_json(const Fit *fit);

// How many features are given as setting a cluster apart.
enum { MOST_TRAITS = 4 };
