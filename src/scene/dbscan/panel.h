// Beside the plot: the clusters, a key to the kinds of row, and the curve.
#pragma once

#include "scene/dbscan/picture.h"

typedef struct {
    Rect clusters, key, curve;
} DbscanPanel;

// The same for any clusters, so that the curve stays under the pointer while they change.
DbscanPanel dbscan_panel_layout(const Canvas *canvas, Rect area);

void dbscan_panel_draw(const DbscanPicture *picture, Rect area);

// The cluster whose entry is at `point`, from 1, or 0.
size_t dbscan_panel_pick(const Canvas *canvas, const Frame *frame, Rect area, Point point);
