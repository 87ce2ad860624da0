// The rows' core distances in order, with eps as a level line: the rows under it are core.
#pragma once

#include "scene/dbscan/picture.h"

// In each, an empty `area` has no curve.
void dbscan_curve_draw(const DbscanPicture *picture, Rect area);

// A press on the curve takes hold of eps, and letting go asks for the recipe with that eps.
Response dbscan_curve_gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture);
