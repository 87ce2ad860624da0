// The side panel of a k-means picture: the legend, and two curves.
#pragma once

#include "scene/kmeans_scene.h"

void kmeans_panel_draw(const Stage *stage, const KmeansShot *shot, const Moment *moment, Rect area);

// The cluster whose legend entry is at `point`, from 1, or 0.
size_t kmeans_panel_pick(const Stage *stage, const KmeansShot *shot, const Moment *moment,
                         Rect area, Point point);
