// The finished dendrogram, with its clusters and classes.
#pragma once

#include "scene/tree/picture.h"

enum { OVERVIEW_WIDTH = 1280 };

void overview_draw(const TreePicture *picture, Rect area);

// The height in pixels at which the names can be read, at that width.
int overview_height(const Outline *outline, const View *view);
