#pragma once

#include "scene/plot/viewport.h"

// Shades the part of a flat plot that is nearest to each centre. Many hundreds would be too small
// to read, and are left out.
void regions_draw(const Canvas *canvas, const Viewport *viewport, Matrix centres,
                  const Colour *palette, float opacity);
