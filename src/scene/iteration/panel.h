// The side panel of an iteration: the legend, and two curves.
#pragma once

#include "scene/iteration/iterative.h"

// Its subject is the scene.
extern const MemoType iteration_curves;

// As in a scene's type.
GArray *iterative_curves(const Scene *scene);

void iteration_panel_draw(const IterationPicture *picture, Rect area);

// Just its chart of what the method improves.
void iteration_objective_draw(const IterationPicture *picture, Rect area);

// The cluster whose legend entry is at `point`, from 1, or 0.
size_t iteration_panel_pick(const Canvas *canvas, const Frame *frame, Rect area, Point point);
