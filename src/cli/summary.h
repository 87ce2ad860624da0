// Reports for people, on stdout.
#pragma once

#include "cli/grouping.h"
#include "method/sweep/sweep.h"

enum { SUM_DIGITS = 7, PURITY_DECIMALS = 5, SCORE_DECIMALS = 4 };

// summary.c

// What was read, and what was done to it before clustering.
void summary_print_input(const Space *space);

// Sizes and profiles, clusters against classes, and the scores, which it measures.
bool summary_print_clusters(const Grouping *grouping, double sse, double distance_sum, Job *job,
                            GError **error);

// summary_sweep.c
void summary_print_sweep(const Space *space, const Sweep *sweep);

// summary_run.c

// How a run started, went and ended.
void summary_print_course(const Recipe *recipe, const Space *space, const Run *run);

// Every iteration's error, centres and members.
void summary_print_trace(const Space *space, const Run *run);

// inspect.c
void summary_print_table(const Table *table);
