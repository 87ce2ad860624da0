// A way of clustering, as one row of a table. The command line and the window know no more of it.
#pragma once

#include "method/clustering.h"
#include "method/recipe.h"

// A method at work on a space.
typedef struct {
    const Recipe *recipe;
    Space *space;
    void *state;        // the method's own
    Clustering *result; // once computed; NULL if it has no single one, as an uncut tree has not
} Fit;

// The options that not every method heeds.
typedef enum {
    USES_START = 1 << 0, // with its seed, generator and restarts
    USES_SEARCH = 1 << 1,
    USES_DISTANCE_SUMS = 1 << 2,
    USES_LINKAGE = 1 << 3,
} MethodUses;

typedef enum {
    REPORT_SUMMARY,
    REPORT_BESIDE_PICTURE, // less whatever the picture says as well
    REPORT_TRACE,
    REPORT_NEWICK,
} ReportStyle;

struct Method {
    const char *name;
    const char *activity;  // for a progress bar
    const char *file_stem; // of its pictures; NULL for K_3_F_2_6
    unsigned uses;

    // Sets the state. From then on, any thread may ask for the steps that there are so far.
    bool (*start)(Fit *fit, Job *job, GError **error);
    // Does the rest, and sets the result. NULL if nothing is left to do.
    bool (*compute)(Fit *fit, Job *job, GError **error);
    GDestroyNotify free_state;

    size_t (*steps)(const Fit *fit);
    // A new reference. It may take a pass over the rows: analysis_clustering remembers a few.
    Clustering *(*clustering)(const Fit *fit, size_t step);

    // For a sweep; each may be NULL. A method whose one fit serves every k gives a new reference to
    // any of them. One that has its own way to compare fits gives that figure; lower is better.
    Clustering *(*cut)(const Fit *fit, size_t k);
    double (*criterion)(const Fit *fit);
    const char *criterion_name;

    // These three want a computed fit. The first two write on stdout.
    bool (*print)(const Fit *fit, ReportStyle style, Job *job, GError **error);
    void (*print_json)(const Fit *fit); // the members that follow `input`
    // May be NULL. Notices of what went amiss, less what is in the report if one is `printed`.
    void (*warn)(const Fit *fit, bool printed);
};

extern const Method kmeans_method, tree_method;

// Tries each of the recipe's `ks`. Its steps are their clusterings.
extern const Method sweep_method;

static inline Observations space_observations(const Space *space)
{
    if (!space->dataset)
        return (Observations){.points = space->points};
    return (Observations){
        .points = space->points,
        .classes = space->dataset->classes,
        .class_count = space->dataset->table->class_count,
    };
}
