// Choosing: from a table and whatever a recipe leaves open to a whole recipe, with the evidence.
#pragma once

#include "task/sweep/sweep.h"

// Immutable.
struct Choice {
    Recipe recipe; // with its k and its method's best effort, to be run as any other
    Sweep *sweep;  // that chose k; NULL if k was given, or the method finds it
};

// The analysis has a space. A k of 0 is chosen among the options' `ks`.
Choice *choice_new(const Analysis *given, const TaskOptions *options, Job *job, GError **error);
void choice_free(Choice *choice);

// That which chose its k, or NULL.
static inline const Sweep *study_evidence(const Study *study)
{
    return study->choice ? study->choice->sweep : NULL;
}

// Whether k was to be chosen, and none showed clusters. The clustering is then the best guess.
static inline bool study_lacks_structure(const Study *study)
{
    return study_evidence(study) && study_evidence(study)->confidence == CONFIDENCE_NONE;
}
