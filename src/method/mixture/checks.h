#pragma once

#include "method/mixture/run.h"

bool mixture_options_check(const MixtureOptions *options, Matrix points, const Job *job,
                           GError **error);
