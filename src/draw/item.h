// What a draw list holds, for back ends and tests. Every number in it is finite, and what could not
// be seen (no size, no opacity, no text) has been left out.
#pragma once

#include "draw/font.h"
#include "draw/list.h"
#include "draw/shapes.h"

// Larger sizes are cut down to these.
enum { MAX_TEXT_SIZE = 1000, MAX_MARK_SIZE = 100, MAX_SWELL = 4 };

typedef struct {
    Rect rect;
    float corner_radius; // at most half the shorter side
} PanelItem;

// Everything within width / 2 of a path. The path is a segment, which for a disc has no length, or
// for a ring a circle about `from`.
typedef struct {
    Point from, to;
    float width;
    float ring_radius; // 0 except for a ring
} StrokeItem;

typedef struct {
    const Point *corners;
    size_t count; // at least 3
    float width;  // of its outline, or 0 if it is filled
} PolygonItem;

// The item's clip lies within `rect`, whose sides are on whole pixels.
typedef struct {
    Rect rect;
    Bitmap bitmap;
} ImageItem;

typedef struct {
    const char *string; // as it is shown: printable, and cut to fit
    TextStyle style;
    Point origin; // the start of the baseline
    Rect box;     // as long as the text and one em thick, about the middle of its capitals
    const Letter *letters;
    size_t count;
} TextItem;

typedef enum { ITEM_PANEL, ITEM_STROKE, ITEM_POLYGON, ITEM_TEXT, ITEM_CLOUD, ITEM_IMAGE } ItemKind;

typedef struct {
    ItemKind kind;
    Colour colour; // of all but a cloud and an image
    PixelBox clip; // within the picture, and not empty
    union {
        PanelItem panel;
        StrokeItem stroke;
        PolygonItem polygon;
        const TextItem *text;
        const ImageItem *image;
        const Cloud *cloud;
    };
} Item;

// In the order of painting. They last until the list is next changed.
const Item *draw_list_items(const DrawList *list, size_t *count);
