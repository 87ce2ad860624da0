// --help and --version, on stdout.
#pragma once

#include "cli/request.h"

// Of one command if the request names one, and otherwise of all.
void help_print(const Request *request);

void version_print(void);
