// What is drawn inside a plot.
#pragma once

#include "scene/lens.h"

// The rows as x's of a size that suits their number, in the colour of no cluster.
Cloud marks_cloud(const Stage *stage, const Lens *lens);

// The colour of each of k clusters, in the list's memory. With `only` (from 1), the rest are faded.
const Colour *marks_palette(const Stage *stage, size_t k, size_t only);

// Colours for a cloud by true class. The plot must have classes.
CloudColours marks_class_colours(const Stage *stage, const Plot *plot);

// Of a centre among k.
float marks_centre_radius(const Stage *stage, size_t k);

// Solid circles, the nearer over the farther. `size` is the radius, in marks_centre_radius.
void marks_centres(const Stage *stage, const Lens *lens, const Spot *spots, const Colour *palette,
                   size_t k, float size);

// The rows' names, if they have any and are few.
void marks_names(const Stage *stage, const Lens *lens);

// An arrow for each of the features that weigh most in the components, if the view is by PCA.
void marks_loadings(const Stage *stage, const Lens *lens);
