// What the commands share: an analysis's stages, with their bar, notices and times, and the files.
#pragma once

#include "cli/options/arguments.h"

typedef enum { LAP_READ, LAP_PREPARE, LAP_CLUSTER, LAP_WRITE, LAP_COUNT } Lap;

typedef struct {
    const Arguments *arguments;
    Job *job;
    Job run, work;      // the present run's part of that, and the analysis's part of the run
    Table *table;       // once read
    GPtrArray *claims;  // the files that will be written
    GPtrArray *files;   // those that have been, and wait to be put in place
    GHashTable *said;   // notices, so that none is repeated
    gint64 lap_started; // in microseconds
    double seconds[LAP_COUNT];
    size_t frames; // that have been exported
} CommandContext;

// A run's analysis is followed on the bar by its files, and from WRITTEN_SHARE by its report.
double context_work_share(const CommandContext *context);
#define WRITTEN_SHARE 0.9

CommandContext context_new(const Arguments *arguments, Job *job);
void context_clear(CommandContext *context);

// Gives a run its share of `all`, which is the job of every run.
void context_begin_run(CommandContext *context, Job *all, guint run);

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

// outputs.c: each file is claimed before the work and then written beside its target, and a
// command's files are put in place all together or not at all.

// Claiming makes sure that a file can be written and is no other output. It asks at a terminal
// before agreeing to replace one. Pictures need the features chosen, unless they are a task's.
bool output_claim_data(CommandContext *context, GError **error);
bool output_claim_pictures(CommandContext *context, const Analysis *analysis, guint run,
                           GError **error);

// Writes the files of a run. From then until they are placed, a signal only cancels the job.
bool output_write(CommandContext *context, Study *study, guint run, GError **error);

// Writes the table from labels that no analysis has made, as labelled_write_labels does.
bool output_write_labels(CommandContext *context, const Dataset *dataset, const uint32_t *labels,
                         size_t k, GError **error);

bool output_place(CommandContext *context, GError **error);

// Puts each picture's path on stdout, or on stderr if stdout is for a program to read.
void output_announce(const CommandContext *context);
