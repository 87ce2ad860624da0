// Cards that describe what is under the pointer, in the file's own units.
#pragma once

#include "method/clustering.h"
#include "scene/plot/viewport.h"

enum { MOST_TOOLTIP_LINES = 24 };

// A title, and lines that each have a name and a value.
typedef struct {
    const Canvas *canvas;
    const char *title;
    Colour colour;
    size_t lines;
    const char *names[MOST_TOOLTIP_LINES], *values[MOST_TOOLTIP_LINES]; // NULL for a rule
} Tooltip;

// Both are copied.
void tooltip_add(Tooltip *tooltip, const char *name, const char *value);
void tooltip_draw(const Tooltip *tooltip, Point beside);

// False if no row is near the pointer.
bool tooltip_pick_row(const Canvas *canvas, const Viewport *viewport, Point pointer, size_t *row);

// With its name, class and cluster, for a scene to add to. `clustering` is NULL while rows have no
// cluster, here and below. Its clusters are shown with these `numbers`, or their own for NULL.
Tooltip tooltip_of_row(const Canvas *canvas, const Plot *plot, size_t row,
                       const Clustering *clustering, const size_t *numbers);

// Draws that with the row's features, and rings the row in the plot.
void tooltip_draw_row(Tooltip *tooltip, const Viewport *viewport, size_t row, Point beside);

// Takes a pass over the rows, for the means.
void tooltip_cluster(const Canvas *canvas, const Space *space, Point pointer,
                     const Clustering *clustering, size_t cluster);
