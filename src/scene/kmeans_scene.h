// A k-means run as a picture: a pure function of the run, a view and a playhead.
#pragma once

#include "scene/assignment.h"
#include "scene/lens.h"
#include "scene/playhead.h"

// Reference-counted, and safe to draw from many threads.
typedef struct {
    Plot *plot;
    Run *run;
    AssignmentCache assignments;
} KmeansScene;

// Centres that a hand is moving, shown instead of the run's own.
typedef struct {
    Matrix centres;
    Assignment *assignment;
} Trial;

typedef struct {
    KmeansScene *scene; // its run has an iteration
    View view;
    double playhead;
    const Run *earlier; // whose curves stay for comparison; may be NULL
    const Trial *trial; // may be NULL
} KmeansShot;

KmeansScene *kmeans_scene_new(Plot *plot, Run *run);
void kmeans_scene_unref(KmeansScene *scene);

// A new reference.
Assignment *kmeans_scene_assignment(KmeansScene *scene, size_t index);

void kmeans_shot_draw(const Stage *stage, const KmeansShot *shot, Rect area);

// Where kmeans_shot_draw puts the plot, for the mouse.
Lens kmeans_shot_lens(const Stage *stage, const KmeansShot *shot, Rect area);

// The cluster whose legend entry is at `point`, from 1, or 0.
size_t kmeans_shot_pick_entry(const Stage *stage, const KmeansShot *shot, Rect area, Point point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(KmeansScene, kmeans_scene_unref)
