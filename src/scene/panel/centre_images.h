// Centres as images, where the rows are images.
#pragma once

#include "scene/canvas.h"
#include "space/images.h"
#include "space/space.h"

// Takes their room off the bottom of a panel, or the right of a wide one, and returns it. That is
// empty if the rows are no images, or the centres too many to be made out.
Rect centre_images_room(const Canvas *canvas, ImageRows images, size_t k, Rect *panel);

// `centres` are points of the space. Each is shown in the file's units, under its cluster's colour.
void centre_images_draw(const Canvas *canvas, ImageRows images, const Space *space, Matrix centres,
                        const Colour *palette, Rect room);
