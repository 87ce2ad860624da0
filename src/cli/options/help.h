// --help and --version, on stdout.
#pragma once

#include "cli/options/arguments.h"

// Of one command if the arguments name one, and otherwise of all.
void help_print(const Arguments *arguments);

void version_print(void);
