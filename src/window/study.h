// The results for one recipe, worked out on another thread so that the window never waits.
#pragma once

#include "scene/kmeans_scene.h"
#include "scene/sweep_scene.h"
#include "scene/tree_scene.h"
#include "window/window.h"

// In order. Each stage's results may be read once `stage` has passed it.
typedef enum {
    STUDY_READING,    // table
    STUDY_PREPARING,  // plot
    STUDY_STARTING,   // kmeans, tree or sweep
    STUDY_CLUSTERING, // the iterations of a k-means run, which may be read as they come
    STUDY_DONE,
    STUDY_FAILED, // error
} StudyStage;

// Reference-counted.
typedef struct {
    Recipe recipe;
    Page page;
    const GArray *sweep_ks;
    int threads;

    Job job;
    _Atomic(StudyStage) stage;
    GError *error;

    Table *table;
    Plot *plot;
    KmeansScene *kmeans;
    Tree *merges;
    TreeScene *tree;
    Sweep *sweep;
    uint64_t *sweep_ids;
} Study;

// Shares what it can of `base`, which is NULL or a study of the same file that is past preparing.
Study *study_new(const Recipe *recipe, Page page, const WindowOptions *options, const Study *base);

// The work, for a thread that holds a reference.
void study_work(Study *study);

Study *study_ref(Study *study);
void study_unref(Study *study);

// Stops any work left, and drops the reference.
void study_abandon(Study *study);

// Whether it can be shown at this playhead.
bool study_has_reached(const Study *study, double playhead);

// What it is doing, for a progress bar.
const char *study_activity(const Study *study);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_unref)
