// Looking for a procedure that gives the answer.
#pragma once

#include "task/check/diagnosis.h"

typedef struct {
    Diagnosis *diagnosis;
    Answer answer; // the diagnosis's own, perhaps less its first label
    Space *space;
    Procedure usual;
    MethodOptions options; // with k, the start and the tolerance resolved
    bool runs_to_the_end;  // as no option stops it sooner
    uint32_t *labels;      // of the dataset's rows, as the answer has them
    Job *job;
} Search;

// The first two set the diagnosis's units and, from centres, the labels.

// Fills in the diagnosis's accounts, and is true if there are any.
bool search_causes(Search *search);

// Whether the answer's centres are where k-means ends from some start.
bool search_other_start(Search *search);

// Whether k-means with no slip ends at the answer from any of many random starts.
bool search_random_starts(Search *search);
