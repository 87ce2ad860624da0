// The files that a command writes: claimed before the work, and open only while being written.
#pragma once

#include "cli/context.h"

// Makes the folder that -o names, if it names one.
bool output_make_folder(const Arguments *arguments, GError **error);

// Claiming makes sure, before any long work, that a file can be written and is no other output. It
// asks at a terminal before agreeing to replace one.
bool output_claim_data(CommandContext *context, GError **error);

// Of an analysis whose features are chosen. Returns the path, interned.
const char *output_claim_picture(CommandContext *context, const Analysis *analysis, GError **error);

// Both write what has been claimed, from an analysis that is done.
bool output_write_data(CommandContext *context, const Analysis *analysis, GError **error);
bool output_write_picture(CommandContext *context, Analysis *analysis, const char *path,
                          GError **error);

// Puts a written picture's path on stdout, or on stderr if stdout is for a program to read.
void output_announce(const CommandContext *context, const char *path);
