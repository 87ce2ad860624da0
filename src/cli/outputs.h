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

// The same, with another extension than the usual one if -o is a folder.
const char *output_claim_picture_as(CommandContext *context, const Analysis *analysis,
                                    const char *extension, GError **error);

// Both write what has been claimed, from an analysis that is done.
bool output_write_data(CommandContext *context, const Analysis *analysis, GError **error);
bool output_write_picture(CommandContext *context, Analysis *analysis, const char *path,
                          GError **error);

// Writes one claimed file of data. The writer need not check its stream for failed writes.
typedef bool DataWriter(const void *subject, FILE *stream, Job *job, GError **error);
bool output_write_one(CommandContext *context, DataFile file, DataWriter *writer,
                      const void *subject, GError **error);

// Puts a written picture's path on stdout, or on stderr if stdout is for a program to read.
void output_announce(const CommandContext *context, const char *path);
