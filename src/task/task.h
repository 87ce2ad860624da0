// Work that runs several recipes, or looks into one, and the study that comes of it.
#pragma once

#include "analysis/analysis.h"
#include "task/evidence/evidence.h"

typedef struct Study Study;

// What differs between the panels of a comparison, in the order of --vary's choices.
typedef enum { VARY_METHOD, VARY_SEED, VARY_K, VARY_SCALE, VARY_LINKAGE } Vary;

// What a choice leaves as the recipe has it. So it does a k above 0, and a list of features or
// rows.
typedef enum {
    KEEP_METHOD = 1 << 0,
    KEEP_SCALE = 1 << 1,
    KEEP_LOGS = 1 << 2,
    KEEP_SPACE = 1 << 3,
} Kept;

// What only tasks read. It borrows everything.
typedef struct {
    bool choose;   // the recipe is first completed from the data: see choose/choice.h
    unsigned kept; // of Kept
    bool as_run;   // the chosen clusters keep the numbers that their run has, to be seen beside it
    bool labels_only; // neither a report nor a picture will be made
    GArray *ks;       // of size_t, rising: the only k to try; NULL if none were given
    Vary vary;
    const char *answer; // the path of a result to be checked
} TaskOptions;

typedef struct {
    const char *name;     // as its pictures are called
    const char *activity; // for a progress bar
    // The MethodUses that the recipes which it runs heed. NULL if they all have the same method.
    unsigned (*uses)(const Recipe *recipe, const TaskOptions *options);

    // Gives the findings of a study that has all else, or NULL. Its analysis has a space.
    void *(*perform)(const Study *study, Job *job, GError **error);
    GDestroyNotify free_findings;

    // As a Method's.
    void (*print)(const Study *study);
    void (*print_json)(const Study *study);
    void (*warn)(const Study *study, bool printed);
} Task;

// Their findings are a Sweep, an Explanation, a Comparison and a Diagnosis.
extern const Task sweep_task, result_task, compare_task, check_task;

// What is said of a recipe that was made from the data.
typedef struct {
    GPtrArray *notices; // a line of text for the columns and rows that were left out

    bool judged; // false if the method and k were both given, and then the rest is zeros
    Confidence confidence;
    char *reason;  // whole sentences: the evidence, and what came second
    char *options; // that repeat the choice
    size_t last_k; // that was tried
} Choice;

// What a command reports or a page shows. Reference-counted, and immutable but for its analysis.
struct Study {
    Analysis *analysis; // the one given, or else that of the choice
    const Task *task;   // NULL for the analysis as it runs
    TaskOptions options;
    Choice choice;  // zeros unless the options ask for one
    void *findings; // the task's
};

// Does the work, on an analysis that has a space, or just a table if there is to be a choice.
// With no task, the study's analysis is only started: advance it to its end.
Study *study_new(Analysis *analysis, const Task *task, const TaskOptions *options, Job *job,
                 GError **error);
Study *study_ref(Study *study);
void study_unref(Study *study);

static inline bool study_is_complete(const Study *study)
{
    return study->task || study->analysis->stage == STAGE_DONE;
}

// Whether its clusters were judged, and earned just this much confidence.
static inline bool study_confidence_is(const Study *study, Confidence confidence)
{
    return study->choice.judged && study->choice.confidence == confidence;
}

// In these, the task may be NULL.

unsigned task_uses(const Task *task, const Recipe *recipe, const TaskOptions *options);

// For g_free: sweep.avi, K_3_F_2_6.avi or K_3_F_2_6_gmm.avi for the ending ".avi". A long list of
// features is shortened to a legal name.
char *task_file_name(const Task *task, const Analysis *analysis, const char *ending);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_unref)
