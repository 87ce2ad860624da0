// A recipe and all that follows from it, for the window and the command line alike.
#pragma once

#include "analysis/memo.h"
#include "method/method.h"

// In order. What a stage makes may be read, from any thread, once the analysis is past it.
typedef enum {
    STAGE_READ,    // table
    STAGE_CHOOSE,  // dataset
    STAGE_PREPARE, // fit.space
    STAGE_START,   // fit.state, and from then on the steps as they come
    STAGE_COMPUTE, // fit.result, and result
    STAGE_DONE,
} Stage;

// Reference-counted. One thread advances it.
typedef struct {
    Recipe recipe;
    bool with_view;       // it will be drawn
    _Atomic(Stage) stage; // the first that is not done

    Table *table;
    Dataset *dataset;
    Fit fit;
    Clustering *result; // the fit's, under the numbers that a person sees; may be NULL as that may
    Memo clusterings;
} Analysis;

// Does no work, but shares what it can of `earlier`, which may be NULL.
Analysis *analysis_new(const Recipe *recipe, bool with_view, const Analysis *earlier);
Analysis *analysis_ref(Analysis *analysis);
void analysis_unref(Analysis *analysis);

// Does every stage before `until`. After a failure, it stays at the stage that failed.
bool analysis_advance(Analysis *analysis, Stage until, Job *job, GError **error);

// What its stage is doing, for a progress bar.
const char *analysis_activity(const Analysis *analysis);

// A copy to change, which refers to the table once that has been read.
Recipe analysis_recipe(const Analysis *analysis);

// How many there are so far.
size_t analysis_steps(const Analysis *analysis);

// A new reference to the clustering at one of them. Safe from any thread.
Clustering *analysis_clustering(Analysis *analysis, size_t step);

// K_3_F_2_6.avi or K_3_F_2_6_gmm.avi for the ending ".avi".
// A long list of features is shortened to a legal name.
char *analysis_file_name(const Analysis *analysis, const char *ending);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_unref)
