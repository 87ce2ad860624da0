// How the result of somebody's own program stands to the run that the recipe makes: the findings
// of check_task.
#pragma once

#include "task/task.h"

enum { ANSWER_MOST_CLUSTERS = 1000 };

// As it was saved: a cluster a row, the centres, or a checkpoint.
typedef struct {
    char *title; // the file's name, for display
    size_t k;

    uint32_t *labels;    // from 0; NULL if it gives none
    char *column;        // that they were read from, in words; NULL if there was no choice
    size_t rows;         // that have a label: all of the dataset's, or one fewer
    bool may_have_title; // the first label is a 0 that could as well be the name of its column

    Matrix centres; // in units that are yet to be found
    Matrix slack;   // how far rounding may have moved each of their values

    Matrix checkpoint; // a line for each row, from a stage before k-means
} Answer;

// `k` is the number of clusters to expect, or 0. It only settles how a file is to be taken.
bool answer_read(Answer *answer, const char *path, const Dataset *dataset, size_t k, Job *job,
                 GError **error);
void answer_clear(Answer *answer);

// What a program decides. Those before DECISION_RNG make the points, and the rest cluster them.
typedef enum {
    DECISION_LOST_ROWS, // how many of the first
    DECISION_LABEL,     // whether the class is among the features
    DECISION_DDOF,
    DECISION_DIVISOR,
    DECISION_COMPONENTS,
    DECISION_RNG,
    DECISION_ROW_OFFSET, // of the starting rows
    DECISION_MANHATTAN,  // whether rows are assigned by that distance
    DECISION_STOPS_EARLY,
    DECISION_COUNT,
} Decision;

// One decision, made otherwise.
typedef struct {
    const char *name; // as in JSON
    Decision decision;
    int value;
    const char *slip;   // a sentence on what the program does
    const char *remedy; // and on what to do about it
} Cause;

// The likelier come first. It ends with an entry of zeros.
extern const Cause cause_table[];

typedef enum { UNITS_CLUSTERS, UNITS_FILE, UNITS_STANDARD, UNITS_COMPONENTS } Units;

typedef enum { VERDICT_SAME, VERDICT_VARIANT, VERDICT_OTHER_START, VERDICT_WRONG } Verdict;

// As in JSON.
extern const char *const UNITS_NAMES[], *const VERDICT_NAMES[];

enum { MOST_CAUSES = 3 }; // two slips, and the generator

// Causes that together give exactly the answer.
typedef struct {
    const Cause *causes[MOST_CAUSES];
    size_t count;
    int decisions[DECISION_COUNT]; // the usual ones, as those change them
    size_t stopped_at;             // the iteration, from 1, if it stopped early; else 0
    size_t iterations;             // that it takes to converge
} Account;

typedef struct {
    Answer answer;
    Verdict verdict;
    Units units;       // that the answer is taken to be in
    GArray *accounts;  // of Account: all those that have the fewest causes, the likeliest first
    bool may_be_right; // those have slips, but k-means with none would stay at the answer too
    char *difference;  // of a checkpoint that is wrong, in a sentence

    // A checkpoint has none of these.
    Clustering *expected; // what `kreel run` gives, with the answer's generator
    Clustering *given;    // the answer's clusters of the same points; a row that it lacks is noise
    size_t *counterparts; // for each of those, the expected cluster that is most like it, or more
    size_t differing;     // rows that are not in the counterpart of their cluster
    GArray *strays;       // of size_t: in a wrong answer, rows nearer to another of its means
} Diagnosis;

// A k of 0 is taken from the answer.
Diagnosis *diagnosis_new(Space *space, const Recipe *recipe, const char *answer_path, Job *job,
                         GError **error);
void diagnosis_free(Diagnosis *diagnosis);

// The likeliest, or one of no causes.
static inline const Account *diagnosis_account(const Diagnosis *diagnosis)
{
    return &g_array_index(diagnosis->accounts, Account, 0); // the array ends with zeros
}

static inline bool diagnosis_row_differs(const Diagnosis *diagnosis, size_t row)
{
    size_t cluster = diagnosis->given->labels[row];
    return cluster < diagnosis->given->k &&
           diagnosis->counterparts[cluster] != diagnosis->expected->labels[row];
}

// These are for g_free, and in words.c. The first is a few words, and the second whole sentences.
char *diagnosis_headline(const Diagnosis *diagnosis);
char *diagnosis_describe(const Diagnosis *diagnosis);

// Whether it is a result of a right program, though perhaps with another start or ddof.
bool diagnosis_is_right(const Diagnosis *diagnosis);

// Another generator or ddof is none.
bool account_has_slip(const Account *account);

// Such as "rng-numpy and l1".
char *account_names(const Account *account);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnosis, diagnosis_free)
