// A row's colour is a blend of those of the two clusters in which it has most share.
#pragma once

#include "method/mixture/mixture.h"
#include "scene/iteration/row_colours.h"

// Takes a pass over the rows.
RowColours *blends_of_rows(const Mixture *mixture, Matrix points);

// From the palette of k clusters. Gives the reference to the canvas's list.
CloudColours blends_for_cloud(const Canvas *canvas, RowColours *blends, const Colour *palette,
                              size_t k);
