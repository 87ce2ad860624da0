// Rectangles of whole pixels.
#pragma once

#include "draw/shapes.h"

// Up to but not including `right` and `bottom`.
typedef struct {
    int left, top, right, bottom;
} PixelBox;

// NaN gives `low`.
static inline float confine(float value, float low, float high)
{
    float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

static inline bool pixel_box_is_empty(PixelBox box)
{
    return box.left >= box.right || box.top >= box.bottom;
}

static inline bool pixel_box_equal(PixelBox a, PixelBox b)
{
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

// The pixels of `within`, which has no negative corner, whose middles are between these bounds.
static inline PixelBox pixel_box_between(PixelBox within, Point low, Point high)
{
    return (PixelBox){(int)confine(low.x + 0.5F, (float)within.left, (float)within.right),
                      (int)confine(low.y + 0.5F, (float)within.top, (float)within.bottom),
                      (int)confine(high.x + 0.5F, (float)within.left, (float)within.right),
                      (int)confine(high.y + 0.5F, (float)within.top, (float)within.bottom)};
}
