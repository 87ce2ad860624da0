// Cards that describe what is under the pointer, in the file's own units.
#pragma once

#include "method/clustering.h"
#include "scene/plot/viewport.h"

// In each, `clustering` is NULL while rows have no cluster.

// Nothing is drawn if no row is near.
void tooltip_row(const Canvas *canvas, const Viewport *viewport, Point pointer,
                 const Clustering *clustering);

// Appends names and values in turn, for g_free.
typedef void RowDetails(const void *data, size_t row, GPtrArray *cells);

// The same, with a scene's own lines after the cluster.
void tooltip_row_with(const Canvas *canvas, const Viewport *viewport, Point pointer,
                      const Clustering *clustering, RowDetails *details, const void *data);

typedef struct {
    size_t row;
    size_t cluster, k; // noise is in cluster k
    bool unassigned;
    RowDetails *details; // may be NULL
    const void *data;
} RowCard;

// For a row that is already chosen. It is ringed in the plot, wherever its card is.
void tooltip_of_row(const Canvas *canvas, const Viewport *viewport, Point beside, RowCard about);

// `cells` are names and values in turn, and then NULL.
void tooltip_of_lines(const Canvas *canvas, Point beside, const char *title, Colour colour,
                      const char *const *cells);

// Takes a pass over the rows, for the means.
void tooltip_cluster(const Canvas *canvas, const Viewport *viewport, Point pointer,
                     const Clustering *clustering, size_t cluster);
