// What the command line says of a mixture. Each is as in the method table.
#pragma once

#include "method/method.h"

bool mixture_print(const Fit *fit, ReportStyle style, Job *job, GError **error);
void mixture_print_json(const Fit *fit);
void mixture_warn(const Fit *fit, bool printed);
