// Choosing: from a table and whatever a recipe leaves open to a whole recipe, with the evidence.
#pragma once

#include "task/evidence/evidence.h"
#include "task/task.h"

// Immutable.
struct Choice {
    GPtrArray *notices; // a line of text for the columns and rows that were left out

    bool judged; // false if the method and k were both given, and then the rest is zeros
    Confidence confidence;
    char *reason;  // whole sentences: the evidence, and what came second
    char *options; // that repeat the choice
    size_t last_k; // that was tried
};

// Fills in a choice of zeros, and replaces an analysis that has a table by one that has a space, of
// the chosen recipe at its best effort. A k of 0 is chosen, among the options' `ks` if there are
// any.
bool choice_make(Choice *choice, Analysis **analysis, const TaskOptions *options, Job *job,
                 GError **error);
void choice_free(Choice *choice);

// Whether its clusters were judged, and earned just this much confidence.
static inline bool study_confidence_is(const Study *study, Confidence confidence)
{
    return study->choice && study->choice->judged && study->choice->confidence == confidence;
}
