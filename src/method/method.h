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
    uint32_t *numbers;  // of each of its clusters, and its noise, where they are shown renumbered
} Fit;

// The number, from 0, under which a person knows one of the fit's clusters.
static inline size_t fit_number(const Fit *fit, size_t cluster)
{
    return fit->numbers ? fit->numbers[cluster] : cluster;
}

typedef struct Classifier Classifier;

// The options that not every method heeds.
typedef enum {
    USES_K = 1 << 0,
    USES_START = 1 << 1, // with its seed and restarts, the rule for stopping, and moved centres
    USES_SEARCH = 1 << 2,
    USES_DISTANCE_SUMS = 1 << 3,
    USES_LINKAGE = 1 << 4,
    USES_COVARIANCE = 1 << 5,
    USES_DENSITY = 1 << 6, // eps and min_rows
    USES_KS = 1 << 7,      // in place of k
} MethodUses;

typedef enum {
    REPORT_SUMMARY,
    REPORT_BESIDE_PICTURE, // less whatever the picture says as well
    REPORT_TRACE,
    REPORT_NEWICK,
} ReportStyle;

// A number that can be stepped up and down, in a method that has no k. The fit is started, and so
// knows what was chosen from the data.
typedef struct {
    const char *name;
    double (*value)(const Fit *fit);
    bool (*step)(const Fit *fit, int direction, MethodOptions *options); // false at its limit
} Setting;

struct Method {
    const char *name;
    const char *title;       // for people
    const char *activity;    // for a progress bar
    const char *file_stem;   // of its pictures, on a page of its own
    const char *file_suffix; // after K_3_F_2_6, as a recipe's method; may be NULL
    unsigned uses;
    // If it runs other methods, this gives the options that they use. May be NULL.
    unsigned (*hands_on)(const Recipe *recipe);
    Setting settings[2]; // zeros if it has none
    bool search_jumps;   // a search goes on from the end of the run, rather than choosing its start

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

    // A recipe's method has these: how a model saves its clusters, and a phrase for it, for g_free.
    const Classifier *classifier;
    char *(*describe)(const Fit *fit);

    // Only a method that runs the recipe's method and explains the result has these. The first
    // gives the inner method's fit, and the second measures what a report or a picture needs.
    const Fit *(*inner_fit)(const Fit *fit);
    bool (*explain)(const Fit *fit, Job *job, GError **error);

    // These three want a computed fit. The first two write on stdout.
    bool (*print)(const Fit *fit, ReportStyle style, Job *job, GError **error);
    void (*print_json)(const Fit *fit); // the members that follow `input`
    // May be NULL. Notices of what went amiss, less what is in the report if one is `printed`.
    void (*warn)(const Fit *fit, bool printed);
};

extern const Method kmeans_method, gmm_method, dbscan_method, tree_method;

// Those that a recipe may have, and their names. Both end with NULL.
extern const Method *const method_table[];
extern const char *const method_names[];

// What the recipe's own method uses.
unsigned recipe_uses(const Recipe *recipe);

// The `steps` of a method that has only a result.
size_t fit_one_step(const Fit *fit);

// Tries each of the recipe's `ks`. Its steps are their clusterings.
extern const Method sweep_method;

// The best that the recipe's method can do, explained: see solution/solution.h.
extern const Method solution_method;

// Says why the result in the recipe's `answer` differs from its own: see answer/diagnosis.h.
extern const Method check_method;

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
