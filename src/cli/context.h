// What the commands share: an analysis's stages, each with its progress bar, notices and time.
#pragma once

#include "cli/options/arguments.h"

typedef enum { LAP_READ, LAP_PREPARE, LAP_CLUSTER, LAP_WRITE, LAP_COUNT } Lap;

struct CommandContext {
    const Arguments *arguments;
    Job *job;
    Table *table;       // once read
    GPtrArray *claims;  // the files that will be written
    GHashTable *said;   // notices, so that none is repeated
    gint64 lap_started; // in microseconds
    double seconds[LAP_COUNT];
    size_t frames; // that have been exported
};

CommandContext context_new(const Arguments *arguments, Job *job);
void context_clear(CommandContext *context);

// Counts the time since the last lap towards this one.
void context_lap(CommandContext *context, Lap lap);
void context_print_timing(const CommandContext *context);

// The command's analysis of `recipe`, with its file read and the files of data claimed.
Analysis *context_open(CommandContext *context, const Recipe *recipe, GError **error);

// Tells those of the notices that are new. They may be NULL.
void context_say(CommandContext *context, const GPtrArray *notices);

// As analysis_advance.
bool context_advance(CommandContext *context, Analysis *analysis, Stage until, GError **error);

// The command's study of an analysis, taken to its end.
Study *context_study(CommandContext *context, Analysis *analysis, GError **error);

// Prints the report that the arguments ask for, if stdout is free for one.
bool context_report(CommandContext *context, const Study *study, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CommandContext, context_clear)
