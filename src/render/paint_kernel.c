#include "render/painter.h"

#include "render/pixels.h"

#include <math.h>

typedef struct {
    Uints colour;   // opaque, so that the picture stays so
    float strength; // the colour's share in a pixel that is wholly covered
} Ink;

// Pixels of one row, up to but not including `right`.
typedef struct {
    int left, right;
} PixelSpan;

typedef struct {
    Image image;
    const PolygonEdge *edges;
} PaintTarget;

// The share, from 0 to 1, that a figure covers of the pixels whose middles are (x, y).
typedef Floats Coverage(const PaintTarget *target, const Figure *figure, Floats x, float y);

ALWAYS_INLINE Ink ink_of(Pixel colour, float opacity)
{
    return (Ink){uints_all(colour | ALPHA_MASK),
                 (float)(colour >> 24) * opacity * (FULL_SHARE / 255.0F)};
}

ALWAYS_INLINE Floats floats_length(Floats x, Floats y)
{
    return floats_sqrt(x * x + y * y);
}

ALWAYS_INLINE Floats middles_from(int left)
{
    return __builtin_convertvector(left + lane_numbers(), Floats) + 0.5F;
}

ALWAYS_INLINE Pixel *row_of(Image image, int y)
{
    return image.pixels + (ptrdiff_t)y * image.width;
}

// The lanes that lie before the pixel `right`, when the first is at `left`.
ALWAYS_INLINE Uints lanes_within(int left, int right)
{
    return (Uints)(lane_numbers() < right - left);
}

ALWAYS_INLINE void blend(Pixel *pixels, Ink ink, Floats coverage, Uints lanes)
{
    Uints share = floats_truncate(coverage * ink.strength + 0.5F) & lanes;
    *(Uints *)pixels = pixels_mix(*(Uints *)pixels, ink.colour, share);
}

// The pixels of `box`'s rows whose middles lie between `low` and `high`.
ALWAYS_INLINE PixelSpan span_between(PixelBox box, float low, float high)
{
    box = pixel_box_between(box, (Point){low, 0}, (Point){high, 0});
    return (PixelSpan){box.left, box.right};
}

// `inner` is a part of the span that is wholly covered, and may be empty.
ALWAYS_INLINE void paint_span(const PaintTarget *target, const Figure *figure, Coverage *coverage,
                              Ink ink, int y, PixelSpan span, PixelSpan inner)
{
    Pixel *row = row_of(target->image, y);
    bool hides = ink.strength + 0.5F >= FULL_SHARE;
    for (int x = span.left; x < span.right; x += FLOAT_LANES) {
        if (x >= inner.left) {
            for (; hides && x + FLOAT_LANES <= inner.right; x += FLOAT_LANES)
                *(Uints *)(row + x) = ink.colour;
            for (; x + FLOAT_LANES <= inner.right; x += FLOAT_LANES)
                blend(row + x, ink, floats_all(1), uints_all(UINT32_MAX));
        }
        blend(row + x, ink, coverage(target, figure, middles_from(x), (float)y + 0.5F),
              lanes_within(x, span.right));
    }
}

// The exact area for square corners, so that a sliver of a bar is as faint as it is thin.
ALWAYS_INLINE Floats rect_coverage(G_GNUC_UNUSED const PaintTarget *target, const Figure *figure,
                                   Floats x, float y)
{
    RoundedRect rect = figure->rect;
    Floats area =
        (floats_saturate(rect.high.x - x + 0.5F) - floats_saturate(rect.low.x - x + 0.5F)) *
        (confine(rect.high.y - y + 0.5F, 0, 1) - confine(rect.low.y - y + 0.5F, 0, 1));
    float down = MAX(rect.low.y - y, y - rect.high.y) + rect.corner_radius;
    if (rect.corner_radius == 0 || down <= 0)
        return area;
    Floats across = floats_max(rect.low.x - x, x - rect.high.x) + rect.corner_radius;
    Floats distance = floats_length(floats_max(across, floats_all(0)), floats_all(down));
    return floats_min(area, floats_saturate(rect.corner_radius + 0.5F - distance));
}

static void paint_rect(const PaintTarget *target, const Figure figure)
{
    Ink ink = ink_of(figure.colour, 1);
    RoundedRect rect = figure.rect;
    PixelSpan span = {figure.box.left, figure.box.right};
    float margin = rect.corner_radius + 0.5F;
    PixelSpan inner = span_between(figure.box, rect.low.x + margin, rect.high.x - margin);
    for (int y = figure.box.top; y < figure.box.bottom; y++) {
        bool is_full = (float)y >= rect.low.y && (float)y + 1 <= rect.high.y;
        paint_span(target, &figure, rect_coverage, ink, y, span, is_full ? inner : (PixelSpan){0});
    }
}

ALWAYS_INLINE Floats capsule_coverage(G_GNUC_UNUSED const PaintTarget *target, const Figure *figure,
                                      Floats x, float y)
{
    Capsule capsule = figure->capsule;
    x -= capsule.from.x;
    y -= capsule.from.y;
    Floats along = x * capsule.direction.x + y * capsule.direction.y;
    Floats aside = x * capsule.direction.y - y * capsule.direction.x;
    Floats beyond = floats_max(floats_max(-along, along - capsule.length), floats_all(0));
    Floats distance = floats_abs(floats_length(beyond, aside) - capsule.ring_radius);
    return floats_saturate(capsule.nib.reach - distance);
}

static void paint_capsule(const PaintTarget *target, const Figure figure)
{
    Capsule capsule = figure.capsule;
    Ink ink = ink_of(figure.colour, capsule.nib.opacity);

    // A level line, a disc and a ring fill their boxes. Other lines cross each row in a short span.
    bool is_level = fabsf(capsule.direction.y) < 1e-4F;
    float slope = is_level ? 0 : capsule.direction.x / capsule.direction.y;
    float half_width = is_level ? INFINITY : capsule.nib.reach / fabsf(capsule.direction.y);
    for (int y = figure.box.top; y < figure.box.bottom; y++) {
        float middle = capsule.from.x + ((float)y + 0.5F - capsule.from.y) * slope;
        PixelSpan span = span_between(figure.box, middle - half_width, middle + half_width);
        paint_span(target, &figure, capsule_coverage, ink, y, span, (PixelSpan){0});
    }
}

// What the nearest edge leaves uncovered, and the nearest opposite to it, are both taken off. So a
// sliver or a sharp tip fades as its area does.
ALWAYS_INLINE Floats polygon_coverage(const PaintTarget *target, const Figure *figure, Floats x,
                                      float y)
{
    Floats near_side = floats_all(1);
    Floats far_side = floats_all(1);
    const PolygonEdge *edge = target->edges + figure->polygon.first;
    for (int i = 0; i < figure->polygon.count; i++, edge++) {
        Floats inside = x * edge->normal.x + (y * edge->normal.y + edge->offset);
        if (edge->is_opposite != 0)
            far_side = floats_min(far_side, inside);
        else
            near_side = floats_min(near_side, inside);
    }
    return floats_saturate(near_side + far_side - 1);
}

// The pixels of a row that every edge covers by at least `least`.
ALWAYS_INLINE PixelSpan polygon_span(const PaintTarget *target, const Figure *figure, int y,
                                     float least)
{
    float low = -INFINITY;
    float high = INFINITY;
    const PolygonEdge *edge = target->edges + figure->polygon.first;
    for (int i = 0; i < figure->polygon.count; i++, edge++) {
        float lack = least - (((float)y + 0.5F) * edge->normal.y + edge->offset);
        if (edge->normal.x > 0)
            low = MAX(low, lack / edge->normal.x);
        else if (edge->normal.x < 0)
            high = MIN(high, lack / edge->normal.x);
        else if (lack > 0)
            return (PixelSpan){0};
    }
    return span_between(figure->box, low, high);
}

static void paint_polygon(const PaintTarget *target, const Figure figure)
{
    Ink ink = ink_of(figure.colour, 1);
    for (int y = figure.box.top; y < figure.box.bottom; y++)
        paint_span(target, &figure, polygon_coverage, ink, y, polygon_span(target, &figure, y, 0),
                   polygon_span(target, &figure, y, 1));
}

// By the distance from the nearest edge, which mitres the corners.
ALWAYS_INLINE Floats border_coverage(const PaintTarget *target, const Figure *figure, Floats x,
                                     float y)
{
    Floats inside = floats_all(INFINITY);
    const PolygonEdge *edge = target->edges + figure->polygon.first;
    for (int i = 0; i < figure->polygon.count; i++, edge++)
        inside = floats_min(inside, x * edge->normal.x + (y * edge->normal.y + edge->offset));
    return floats_saturate(figure->polygon.nib.reach - floats_abs(inside - 0.5F));
}

static void paint_border(const PaintTarget *target, const Figure figure)
{
    Nib nib = figure.polygon.nib;
    Ink ink = ink_of(figure.colour, nib.opacity);
    for (int y = figure.box.top; y < figure.box.bottom; y++) {
        PixelSpan span = polygon_span(target, &figure, y, 0.5F - nib.reach);
        PixelSpan hole = polygon_span(target, &figure, y, 0.5F + nib.reach);
        if (hole.left < hole.right) {
            paint_span(target, &figure, border_coverage, ink, y, (PixelSpan){span.left, hole.left},
                       (PixelSpan){0});
            span.left = hole.right;
        }
        paint_span(target, &figure, border_coverage, ink, y, span, (PixelSpan){0});
    }
}

static void paint_raster(Image image, Image raster, const Figure figure)
{
    float shrink = 1 / (float)figure.sprite.scale;
    for (int y = figure.box.top; y < figure.box.bottom; y++) {
        const Pixel *source = row_of(raster, (y + figure.sprite.y) / figure.sprite.scale);
        Pixel *row = row_of(image, y);
        for (int x = figure.box.left; x < figure.box.right; x += FLOAT_LANES) {
            Uints columns = floats_truncate(middles_from(x + figure.sprite.x) * shrink);
            Uints colours = uints_look_up(source + columns[0], FLOAT_LANES, columns - columns[0]);
            Uints share = ((colours >> 24) + (colours >> 31)) & lanes_within(x, figure.box.right);
            if (ints_bits(share != 0))
                *(Uints *)(row + x) = pixels_mix(*(Uints *)(row + x), colours | ALPHA_MASK, share);
        }
    }
}

static void paint_sprite(Image image, const uint8_t *atlas, const Figure figure)
{
    Ink ink = ink_of(figure.colour, 1.0F / 255);
    for (int x = figure.box.left; x < figure.box.right; x += FLOAT_LANES) {
        Uints lanes = lanes_within(x, figure.box.right);
        const uint8_t *column = atlas + (x + figure.sprite.x);
        for (int y = figure.box.top; y < figure.box.bottom; y++) {
            Ints coverage = ints_from_bytes(column + (ptrdiff_t)(y + figure.sprite.y) * ATLAS_SIDE);
            blend(row_of(image, y) + x, ink, __builtin_convertvector(coverage, Floats), lanes);
        }
    }
}

// Folded about both axes, an x is one diagonal stroke from the origin.
ALWAYS_INLINE void paint_cross(Image image, const Figure figure)
{
    Cross cross = figure.cross;
    Ink ink = ink_of(figure.colour, cross.shape.nib.opacity);
    for (int x = figure.box.left; x < figure.box.right; x += FLOAT_LANES) {
        Uints lanes = lanes_within(x, figure.box.right);
        Floats across = floats_abs(middles_from(x) - cross.middle.x);
        Floats offset = floats_all((float)figure.box.top + 0.5F - cross.middle.y);
        for (int y = figure.box.top; y < figure.box.bottom; y++, offset += 1) {
            Floats down = floats_abs(offset);
            Floats nearest = floats_min((across + down) * 0.5F, floats_all(cross.shape.radius));
            Floats distance = floats_length(across - nearest, down - nearest);
            blend(row_of(image, y) + x, ink, floats_saturate(cross.shape.nib.reach - distance),
                  lanes);
        }
    }
}

static void paint_marks(Image image, const CloudPlan *plan, const MarkList *list)
{
    for (size_t i = 0; i < list->count; i++)
        paint_cross(image, figure_of_mark(plan, list->marks[i]));
}

static void paint_batch(Image image, const Painter *painter)
{
    PaintTarget target = {image, (const PolygonEdge *)painter->edges->data};
    for (size_t i = 0; i < painter->count; i++) {
        const Figure *figure = &painter->figures[i];
        if (figure->kind == FIGURE_SPRITE)
            paint_sprite(image, painter->atlas.coverage, *figure);
        else if (figure->kind == FIGURE_RASTER)
            paint_raster(image, painter->raster, *figure);
        else if (figure->kind == FIGURE_RECT)
            paint_rect(&target, *figure);
        else if (figure->kind == FIGURE_CAPSULE)
            paint_capsule(&target, *figure);
        else if (figure->kind == FIGURE_POLYGON)
            paint_polygon(&target, *figure);
        else
            paint_border(&target, *figure);
    }
}

static void clear(Image image, Pixel colour)
{
    size_t count = (size_t)image.width * image.height;
    for (size_t i = 0; i < count; i += FLOAT_LANES)
        *(Uints *)(image.pixels + i) = uints_all(colour | ALPHA_MASK);
}

const PaintKernels SIMD_NAME(paint_kernels) = {clear, paint_batch, paint_marks};
