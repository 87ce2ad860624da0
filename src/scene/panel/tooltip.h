// Cards that describe what is under the pointer, in the file's own units.
#pragma once

#include "method/clustering.h"
#include "scene/plot/viewport.h"

enum { MOST_ROW_DETAILS = 3 };

// What a scene knows about a row. The card adds its name, class and features.
typedef struct {
    size_t row;
    size_t cluster, k; // noise is in cluster k
    bool unassigned;
    size_t details;
    ShortText names[MOST_ROW_DETAILS], values[MOST_ROW_DETAILS];
} RowCard;

// `clustering` is NULL while rows have no cluster, here and in tooltip_cluster.
RowCard row_card(size_t row, const Clustering *clustering);
void row_card_add(RowCard *card, const char *name, const char *value);

// False if no row is near the pointer.
bool tooltip_pick_row(const Canvas *canvas, const Viewport *viewport, Point pointer, size_t *row);

// The row is ringed in the plot, wherever its card is.
void tooltip_of_row(const Canvas *canvas, const Viewport *viewport, Point beside, RowCard about);

// `cells` are names and values in turn, and then NULL.
void tooltip_of_lines(const Canvas *canvas, Point beside, const char *title, Colour colour,
                      const char *const *cells);

// Takes a pass over the rows, for the means.
void tooltip_cluster(const Canvas *canvas, const Viewport *viewport, Point pointer,
                     const Clustering *clustering, size_t cluster);
