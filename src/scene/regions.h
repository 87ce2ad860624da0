#pragma once

#include "scene/lens.h"

// Shades the part of a flat plot that is nearest to each centre. Many hundreds would be too small
// to read, and are left out.
void regions_draw(const Stage *stage, const Lens *lens, Matrix centres, const Colour *palette,
                  float opacity);
