// What comes before any method's scene: the rows are standardised, and turned onto their principal
// components or unfolded into a map. Its steps take the playheads below 0, so at 0 the method's own
// scene goes on from it.
#pragma once

#include "scene/scene.h"

// Whether there is anything to show: a scene that moves, of rows that are scaled or turned.
bool opening_exists(const Scene *scene);

// The playhead at which it begins; 0 if it does not exist. The first call takes a pass over the
// rows.
double opening_start(Scene *scene);

// As in a scene's type, for playheads below 0.
double opening_played(Scene *scene, double playhead, double seconds);
void opening_draw(const Canvas *canvas, const Frame *frame, Rect area);

void opening_free(Opening *opening);
