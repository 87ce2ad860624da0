// How somebody's answer stands to the run that the recipe makes.
#pragma once

#include "task/check/forms.h"
#include "task/task.h"

typedef enum { VERDICT_SAME, VERDICT_VARIANT, VERDICT_OTHER_START, VERDICT_WRONG } Verdict;

// As in JSON.
extern const char *const VERDICT_NAMES[];

enum { MOST_CAUSES = 3 }; // two slips, and the generator

// Causes that together give exactly the answer.
typedef struct {
    const Cause *causes[MOST_CAUSES];
    size_t count;
    size_t stopped_at; // the iteration, from 1, if it stopped early; else 0
    size_t iterations; // that it takes to converge
} Account;

// A row that lies nearer to the mean of another of the answer's clusters than to that of its own.
typedef struct {
    size_t row;
    uint32_t nearer;
} Stray;

typedef struct {
    Answer answer;
    Verdict verdict;
    Units units;       // that the answer is taken to be in
    GArray *accounts;  // of Account: all those that have the fewest causes, the likeliest first
    bool may_be_right; // those have slips, but random starts reach the answer without any

    Clustering *expected; // what `kreel run` gives
    Clustering *given;    // the answer's clusters of the same points; a row that it lacks is noise
    size_t *counterparts; // for each of those, the expected cluster that is most like it, or more
    size_t differing;     // rows that are not in the counterpart of their cluster
    GArray *strays;       // of Stray; empty unless the verdict is VERDICT_WRONG
} Diagnosis;

// A k of 0 is taken from the answer.
Diagnosis *diagnosis_new(Space *space, const Recipe *recipe, const char *answer_path, Job *job,
                         GError **error);
void diagnosis_free(Diagnosis *diagnosis);

static inline bool diagnosis_row_differs(const Diagnosis *diagnosis, size_t row)
{
    size_t cluster = diagnosis->given->labels[row];
    return cluster < diagnosis->given->k &&
           diagnosis->counterparts[cluster] != diagnosis->expected->labels[row];
}

// These are for g_free, and in words.c. The first is a few words, and the second whole sentences.
char *diagnosis_headline(const Diagnosis *diagnosis);
char *diagnosis_describe(const Diagnosis *diagnosis);

// Such as "rng-numpy and l1".
char *account_names(const Account *account);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnosis, diagnosis_free)
