// A picture in the colours of its clusters.
#pragma once

#include "analysis/analysis.h"
#include "draw/shapes.h"

// The nearest colour to a red, a green and a blue.
static inline Colour colour_of_levels(const double levels[PICTURE_CHANNELS])
{
    uint8_t nearest[PICTURE_CHANNELS];
    for (size_t i = 0; i < PICTURE_CHANNELS; i++)
        nearest[i] = (uint8_t)(CLAMP(levels[i], 0, UINT8_MAX) + 0.5);
    return (Colour){nearest[0], nearest[1], nearest[2], UINT8_MAX};
}

// For memory_free: every pixel of the analysis's picture as 0xFFRRGGBB, in the colour of its centre
// in the result. Noise keeps its own. If the points are not the colours themselves, as with only
// two of the features, a cluster has the mean colour of its pixels.
uint32_t *repaint_picture(const Analysis *analysis, GError **error);
