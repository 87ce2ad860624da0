// The side panel of a k-means picture: the legend, and two curves.
#pragma once

#include "scene/kmeans/playhead.h"

void kmeans_panel_draw(const Canvas *canvas, const Frame *frame, const Moment *moment, Rect area);

// The cluster whose legend entry is at `point`, from 1, or 0.
size_t kmeans_panel_pick(const Canvas *canvas, const Frame *frame, const Moment *moment, Rect area,
                         Point point);

// As in the scene's type.
GArray *kmeans_curves(const Scene *scene);
