// A recipe and all that follows from it, for the window and the command line alike.
#pragma once

#include "analysis/memo.h"
#include "method/trial.h"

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

    // A task that wants no more than the clusterings may set this before STAGE_START. A method that
    // would take minutes is then given a sample, and `fit` has no state.
    bool may_sample;
    TrialRows sample;
    Fit sample_fit;
} Analysis;

// The fit that has the method's state.
static inline const Fit *analysis_own_fit(const Analysis *analysis)
{
    return analysis->sample.sampled ? &analysis->sample_fit : &analysis->fit;
}

// How many rows its method was given, if that was a sample; else 0.
static inline size_t analysis_sample_rows(const Analysis *analysis)
{
    return analysis->sample.sampled ? analysis->sample.space->points.rows : 0;
}

// The part of a whole job by which the space is ready.
#define PREPARED_SHARE 0.2

// Does no work, but shares what it can of `earlier`, which may be NULL.
Analysis *analysis_new(const Recipe *recipe, bool with_view, const Analysis *earlier);
Analysis *analysis_ref(Analysis *analysis);
void analysis_unref(Analysis *analysis);

// Does every stage before `until`. After a failure, it stays at the stage that failed.
bool analysis_advance(Analysis *analysis, Stage until, Job *job, GError **error);

// A copy to change, which refers to the table once that has been read.
Recipe analysis_recipe(const Analysis *analysis);

// How many there are so far.
size_t analysis_steps(const Analysis *analysis);

// A new reference to the clustering at one of them. Safe from any thread.
Clustering *analysis_clustering(Analysis *analysis, size_t step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_unref)
