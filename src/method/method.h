// A way of clustering, as one row of a table: points in, and a clustering out at each step.
#pragma once

#include "method/clustering.h"
#include "method/recipe.h"

// A method at work on a space.
typedef struct {
    const Recipe *recipe;
    Space *space;
    void *state;        // the method's own
    Clustering *result; // once computed; NULL if it has no single one, as an uncut tree has not
    double criterion;   // once computed, if the method has one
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
    USES_START = 1 << 1,    // first centres, and so a seed and restarts
    USES_STOPPING = 1 << 2, // a tolerance, and a limit on the iterations
    USES_MOVES = 1 << 3,    // centres put somewhere by hand
    USES_SEARCH = 1 << 4,
    USES_DISTANCE_SUMS = 1 << 5,
    USES_LINKAGE = 1 << 6,
    USES_COVARIANCE = 1 << 7,
    USES_DENSITY = 1 << 8, // eps and min_rows
    USES_ITERATION = USES_START | USES_STOPPING | USES_MOVES,
} MethodUses;

// What is true of some methods' steps.
typedef enum {
    HAS_CENTRES = 1 << 0, // that decide the rows' clusters, and are more than their means
    HAS_EVERY_K = 1 << 1, // one step for each k, down to 1, so a single fit serves them all
    HAS_JUMPS = 1 << 2, // its search goes on from the end of the run, rather than choosing a start
    HAS_NEIGHBOURS = 1 << 3, // it measures rows against rows, which is slow in many dimensions
} MethodHas;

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
    const char *title;     // for people
    unsigned uses;         // of MethodUses
    unsigned has;          // of MethodHas
    const char *criterion; // the name of its own figure for a fit, if not the sse; lower is better
    Setting settings[2];   // zeros if it has none

    // Sets the state. From then on, any thread may ask for the steps that there are so far.
    bool (*start)(Fit *fit, Job *job, GError **error);
    // Does the rest, and sets the result. NULL if nothing is left to do.
    bool (*compute)(Fit *fit, Job *job, GError **error);
    GDestroyNotify free_state;

    size_t (*steps)(const Fit *fit);
    // A new reference. It may take a pass over the rows: analysis_clustering remembers a few.
    Clustering *(*clustering)(const Fit *fit, size_t step);

    // Makes the options mean the same for a `share` of `rows` rows. False if they count on the very
    // rows and distances, and so suit no smaller sample or projection. NULL if they always do.
    bool (*thin)(MethodOptions *options, size_t rows, double share);

    const Classifier *classifier; // how a model saves its clusters

    // These want a computed fit. The first is a phrase for g_free, and the next two write on
    // stdout.
    char *(*describe)(const Fit *fit);
    bool (*print)(const Fit *fit, ReportStyle style, Job *job, GError **error);
    void (*print_json)(const Fit *fit); // the members that follow `input`
    // May be NULL. Notices of what went amiss, less what is in the report if one is `printed`.
    void (*warn)(const Fit *fit, bool printed);
};

extern const Method kmeans_method, gmm_method, dbscan_method, tree_method;

// Those that a recipe may have, and then NULL; their names, and then "auto" and NULL.
extern const Method *const method_table[];
extern const char *const method_names[];

// A new reference to its clustering into k, of a method that HAS_EVERY_K.
static inline Clustering *fit_cut(const Fit *fit, size_t k)
{
    const Method *method = fit->recipe->method;
    return method->clustering(fit, method->steps(fit) - k);
}

// False if its clusters follow from other settings, such as a radius or a height.
static inline bool recipe_takes_k(const Recipe *recipe)
{
    unsigned uses = recipe->method->uses;
    return uses & USES_K && !(uses & USES_LINKAGE && !isnan(recipe->options.height));
}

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
