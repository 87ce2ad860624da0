// One panel's way to its result. All the panels take the same time, whatever steps they have.
#pragma once

#include "scene/scene.h"
#include "task/compare/comparison.h"

// It stays where it is made.
typedef struct {
    const Panel *panel; // that has a result
    const Plot *plot;
    const Miniature *miniature; // of its method
    size_t last_state;
    Memo *memo; // the scene's
} Track;

void track_init(Track *track, const Panel *panel, Scene *scene);

// A new reference, with centres in the plot's space.
Clustering *track_state(Track *track, size_t state);

// In these, `progress` runs from 0 to 1.
void track_draw(const Canvas *canvas, Track *track, const Viewport *viewport, double progress);

// Such as "iteration 5", or empty at the end.
ShortText track_status(Track *track, double progress);
