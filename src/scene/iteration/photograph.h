// A run on a picture's pixels: they have their own colours in the plot, and beside it the picture
// is repainted with the centres.
#pragma once

#include "scene/iteration/iterative.h"
#include "scene/panel/layout.h"

FrameLayout photograph_layout(const Canvas *canvas, const Space *space, Rect area);

// As marks_palette, but each centre has the colour that it is.
const Colour *photograph_palette(const Canvas *canvas, Matrix centres);

// A sample of the pixels.
Cloud photograph_cloud(const IterationPicture *picture);

void photograph_panel_draw(const IterationPicture *picture, Rect area);

// The cluster whose swatch is at `point`, from 1, or 0.
size_t photograph_panel_pick(const Canvas *canvas, const Frame *frame, Rect area, Point point);
