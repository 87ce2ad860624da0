#pragma once

#include "cli/context.h"

// Does what the arguments ask, with one of the functions below or the window.
bool command_perform(const Arguments *arguments, Job *job, GError **error);

bool command_analyse(CommandContext *context, GError **error);
bool command_apply(CommandContext *context, GError **error);
bool command_inspect(CommandContext *context, GError **error);
bool command_mark(CommandContext *context, GError **error);
