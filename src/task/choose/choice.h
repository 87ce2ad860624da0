// Choosing: from a table and whatever a recipe leaves open to a whole recipe, with the evidence.
#pragma once

#include "task/task.h"

// Fills in the study's choice, and replaces its analysis by one that has a space, of the chosen
// recipe at its best effort. A k of 0 is chosen, among the options' `ks` if there are any.
bool choice_make(Study *study, Job *job, GError **error);

// Unless the features were named, leaves out those that describe the rows and do not measure them,
// and those with too many gaps.
void choose_features(DatasetOptions *options, const Table *table, GPtrArray *notices);

// Unless the rows were named, leaves out strays. True if there were any.
bool choose_rows(DatasetOptions *options, const Space *space, GPtrArray *notices);

// The best that one method can do in one space.
typedef struct {
    Analysis *analysis;     // a reference: it has the space
    Recipe recipe;          // which borrows from it
    Clustering *clustering; // a reference: of the sampled rows
    Evidence evidence;
    size_t preference; // for its method, from 0
    size_t last_k;     // that was tried
} Candidate;

// Adds a Candidate for each method that suits the analysis's space, or for its own if that is kept.
bool candidates_add(GArray *candidates, Analysis *analysis, const TaskOptions *options, Job *job,
                    GError **error);
