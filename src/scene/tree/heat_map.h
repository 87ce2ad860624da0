// The rows of a tree as a heat map, in the order of its leaves.
#pragma once

#include "scene/tree/outline.h"

// Up to this many features are named, and stay in the file's order.
enum { MOST_NAMED_FEATURES = 40 };

typedef struct {
    const Outline *outline; // borrowed
    size_t *features;       // from left to right; past MOST_NAMED_FEATURES, like beside like
    Memo images;
} HeatMap;

// It takes no pass over the rows until it is drawn.
void heat_map_init(HeatMap *heat_map, const Outline *outline);
void heat_map_clear(HeatMap *heat_map);

// Of the leaves from `from` up to `to`. Where they or the features are many, a pixel is the mean of
// several. It lasts as long as the canvas's list.
Bitmap heat_map_bitmap(HeatMap *heat_map, const Canvas *canvas, size_t from, size_t to);
