// The colours of heat maps: blue below a feature's mean, and red above it.
#pragma once

#include "scene/canvas.h"

// For a value this many standard deviations from the mean. Ink can be read on every one.
Colour heat_colour(const Theme *theme, double deviations);

// The scale on one line, from the left of `line`, whose room it takes off.
void heat_draw_key(const Canvas *canvas, Rect *line, const char *below, const char *above);
