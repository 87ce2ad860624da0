// Positions are in pixels from the top left corner, so a pixel's middle is at (x + 0.5, y + 0.5).
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    float x, y;
} Point;

typedef struct {
    float x, y, width, height;
} Rect;

typedef struct {
    Point centre;
    float major, minor; // the radii along its own two axes
    float angle;        // of the major axis, in radians from x towards y, which is clockwise
} Ellipse;

// sRGB, with straight alpha.
typedef struct {
    uint8_t red, green, blue, alpha;
} Colour;

// 0xAARRGGBB, with straight alpha.
typedef uint32_t Pixel;

// A heat map or a photograph.
typedef struct {
    const Colour *pixels; // row after row from the top, with no padding
    int width, height;
    uint64_t id; // equal ids promise equal pixels
} Bitmap;

#define RGB(hex)                                                \
    {                                                           \
        ((hex) >> 16) & 255, ((hex) >> 8) & 255, (hex)&255, 255 \
    }

static inline float mix(float from, float to, float amount)
{
    return from + (to - from) * amount;
}

static inline Point point_mix(Point from, Point to, float amount)
{
    return (Point){mix(from.x, to.x, amount), mix(from.y, to.y, amount)};
}

static inline float point_distance(Point a, Point b)
{
    return hypotf(a.x - b.x, a.y - b.y);
}

static inline Colour colour_mix(Colour from, Colour to, float amount)
{
    return (Colour){
        (uint8_t)(mix(from.red, to.red, amount) + 0.5F),
        (uint8_t)(mix(from.green, to.green, amount) + 0.5F),
        (uint8_t)(mix(from.blue, to.blue, amount) + 0.5F),
        (uint8_t)(mix(from.alpha, to.alpha, amount) + 0.5F),
    };
}

static inline Colour colour_fade(Colour colour, float opacity)
{
    colour.alpha = (uint8_t)((float)colour.alpha * opacity + 0.5F);
    return colour;
}

static inline Pixel pixel_of(Colour colour)
{
    return (Pixel)colour.alpha << 24 | (Pixel)colour.red << 16 | (Pixel)colour.green << 8 |
           colour.blue;
}

static inline bool rect_contains(Rect rect, Point point)
{
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

// A negative margin grows it.
static inline Rect rect_inset(Rect rect, float margin)
{
    return (Rect){rect.x + margin, rect.y + margin, rect.width - 2 * margin,
                  rect.height - 2 * margin};
}

// Rectangles of whole pixels.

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
