// An item of the draw list, clipped and made ready to be coloured by each pixel's distance from it.
// render/paint_kernel.c and shaders/figure.frag do that with the same formulas.
#pragma once

#include "draw/item.h"

#define ALPHA_MASK 0xFF000000U // of a Pixel

enum { MAX_LANES = 16 }; // what kernels use has this many spare entries, for a vector to overhang

// A line thinner than a pixel is drawn a pixel wide, and fainter.
typedef struct {
    float reach; // the distance from the path at which coverage has fallen to nothing
    float opacity;
} Nib;

Nib nib_of_width(float width);

typedef struct {
    Point low, high;
    float corner_radius;
} RoundedRect;

typedef struct {
    Point from, direction; // a unit vector
    float length, ring_radius;
    Nib nib;
} Capsule;

// Covers x * normal.x + y * normal.y + offset of the pixel whose middle is (x, y).
typedef struct {
    Point normal;
    float offset;
    float is_opposite; // 1 if it faces the polygon's longest edge, or else 0
} PolygonEdge;

typedef struct {
    int32_t first, count; // in an array of edges
    Nib nib;              // for a border
} EdgeRange;

typedef struct {
    int32_t x, y;  // add these to a place in the picture for the place in the atlas
    int32_t scale; // of a raster, by which that is then divided
} Sprite;

typedef struct {
    float radius;
    Nib nib;
} CrossShape;

typedef struct {
    Point middle;
    CrossShape shape;
} Cross;

typedef enum {
    FIGURE_RECT,
    FIGURE_CAPSULE,
    FIGURE_CROSS,
    FIGURE_POLYGON,
    FIGURE_BORDER, // a stroke along a polygon's edges
    FIGURE_SPRITE,
    FIGURE_RASTER, // a sprite in colour, from an image of its own
} FigureKind;

typedef struct {
    PixelBox box; // every pixel that it may touch; perhaps empty
    FigureKind kind;
    Pixel colour;
    union {
        RoundedRect rect;
        Capsule capsule;
        Cross cross;
        EdgeRange polygon;
        Sprite sprite;
    };
} Figure;

// For a panel, a stroke or a polygon. A polygon appends to `edges`.
Figure figure_of_item(const Item *item, GArray *edges);

static inline float cross_reach(CrossShape shape)
{
    return shape.radius + shape.nib.reach;
}

static inline PixelBox box_around(PixelBox clip, Point a, Point b, float margin)
{
    return pixel_box_between(clip, (Point){MIN(a.x, b.x) - margin, MIN(a.y, b.y) - margin},
                             (Point){MAX(a.x, b.x) + margin, MAX(a.y, b.y) + margin});
}

// Glyphs at the sizes and quarter-pixel positions lately in use, packed into one sheet of coverage.
// Each renderer has its own, so it needs no lock, and its memory is fixed.

// Not a power of two, which would put all of a glyph's rows in the same set of the cache.
enum { ATLAS_SIDE = 1984 };

typedef struct {
    uint8_t *coverage;           // ATLAS_SIDE rows, and room for a vector load to overhang
    int fresh_top, fresh_bottom; // the rows written since the owner last set both to 0

    GHashTable *slots;
    PixelBox shelf; // the free end of the row of glyphs being filled
} Atlas;

void atlas_init(Atlas *atlas);
void atlas_destroy(Atlas *atlas);

// The figure for one letter of a text item. False if the sheet is full: finish with the figures
// that it has given, empty it and ask again.
bool atlas_figure(Atlas *atlas, const Item *item, size_t letter, Figure *figure);
void atlas_empty(Atlas *atlas);
