// The rows, and the circles of radius eps around some of them.
#pragma once

#include "scene/dbscan/picture.h"

#define CIRCLE_WIDTH 1.3F

void dbscan_plot_draw(const DbscanPicture *picture, const Viewport *viewport);

// The circle of the row under the pointer, and a card about that row.
void dbscan_plot_describe(const DbscanPicture *picture, const Viewport *viewport);

// Whether border rows are few enough to be ringed, as well as pale.
bool dbscan_rings_borders(const DbscanPicture *picture);

// Whether distances are measured in more dimensions than are in sight.
bool dbscan_is_projected(const DbscanPicture *picture);
