#pragma once

#include "scene/plot/viewport.h"

// Shades and borders the part of a flat plot that is nearest to each centre. Where the space has
// more dimensions than are in sight, there are no such parts, and nothing is drawn. Many hundreds
// would be too small to read, and are left out.
void regions_draw(const Canvas *canvas, const Viewport *viewport, Matrix centres,
                  const Colour *palette, float opacity);
