// Looking for decisions that give the answer: the rows as they prepare them, the path of their
// k-means, and the forms in which a program might write them.
#pragma once

#include "method/kmeans/kmeans.h"
#include "task/check/diagnosis.h"

typedef enum { DIVISOR_DEVIATION, DIVISOR_NONE, DIVISOR_VARIANCE } Divisor;
typedef enum { COMPONENTS_LARGEST, COMPONENTS_NONE, COMPONENTS_SMALLEST } Components;

typedef struct {
    Diagnosis *diagnosis;
    Answer answer; // the diagnosis's own, perhaps less its first label
    Space *space;
    Account usual;         // of no causes: what `kreel run` does
    MethodOptions options; // with k, the start and the tolerance resolved
    uint32_t *labels;      // of the dataset's rows, as the answer has them
    Job *job;
} CauseSearch;

typedef struct {
    Units units;
    // Of components, which each program has its own way:
    unsigned negated; // a bit for each
    bool reversed;    // the one with the least variance comes first
} Form;

enum { MOST_FORMS = 2 + (2 << VIEW_AXES) };

// The rows as some decisions prepare them.
typedef struct {
    const Answer *answer;
    Matrix values;           // in the file's units
    size_t label;            // the column of those that is the class; SIZE_MAX for none
    Preparation preparation; // with components if there are more than three columns; with no logs
    Matrix points;
    Form forms[MOST_FORMS];
    size_t form_count;
} Variant;

// False if the data, the memory or the answer's shape does not allow it. Clear it either way.
bool variant_prepare(Variant *variant, const int *decisions, const CauseSearch *search);
void variant_clear(Variant *variant);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Variant, variant_clear)

// The centres that a run passes through: the seeds, and then those after each iteration.
typedef struct {
    Run *run;
    Job *job;
    bool manhattan;
    size_t first_end; // the last state, or the first of a cycle in which the run goes on for ever
} Path;

// `options` have a resolved start and tolerance. Clear the path whether or not this succeeds.
bool path_follow(Path *path, Matrix points, const int *decisions, const MethodOptions *options,
                 Job *job);

static inline void path_clear(Path *path)
{
    g_clear_pointer(&path->run, run_free);
}

static inline Matrix path_centres(const Path *path, size_t state)
{
    return state > 0 ? run_iteration(path->run, state - 1)->centres
                     : run_iteration(path->run, 0)->from;
}

// By Euclid's distance, or else by the sum of the differences.
uint32_t path_nearest(const double *point, Matrix centres, bool manhattan);
void path_assign(Matrix points, Matrix centres, bool manhattan, uint32_t *labels);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Path, path_clear)

// Lists the forms in which a variant could have given its answer. False if there are none.
bool forms_list(Variant *variant);

// Which of them, if any, makes the answer of a state of the path: the rows' assignment to its
// centres, or the centres themselves. Clusters may be in any order.
const Form *forms_match(const Variant *variant, const Path *path, size_t state);

// From centres as they are written to points. The variant has no label among its features.
void form_read(Form form, const Variant *variant, Matrix written, Matrix points);

// These two set the diagnosis's units and, from centres, the labels.

// Fills in the diagnosis's accounts, and is true if there are any.
bool search_causes(CauseSearch *search);

// Whether the answer's centres are where k-means ends from some start.
bool search_other_start(CauseSearch *search);

// Gives the diagnosis of a checkpoint its verdict, its units and any difference.
bool checkpoint_judge(Diagnosis *diagnosis, const Space *space, Job *job, GError **error);
