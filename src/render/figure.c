#include "render/figure.h"

#include <math.h>

// The direction of a shorter edge is mostly rounding error.
#define SHORTEST_EDGE (1.0 / 64)

// In double precision, since an end far off the picture would swamp the part that shows.
typedef struct {
    double x, y;
} Offset;

static Offset offset_between(Point from, Point to)
{
    return (Offset){(double)to.x - from.x, (double)to.y - from.y};
}

static double offset_length(Offset offset)
{
    return sqrt(offset.x * offset.x + offset.y * offset.y);
}

Nib nib_of_width(float width)
{
    return (Nib){MAX(width, 1) / 2 + 0.5F, MIN(width, 1)};
}

static void shape_panel(Figure *figure, PanelItem panel, PixelBox clip)
{
    Point low = {panel.rect.x, panel.rect.y};
    Point high = {low.x + panel.rect.width, low.y + panel.rect.height};
    figure->kind = FIGURE_RECT;
    figure->rect = (RoundedRect){low, high, panel.corner_radius};
    figure->box = box_around(clip, low, high, 0.5F);
}

static void shape_stroke(Figure *figure, StrokeItem stroke, PixelBox clip)
{
    Nib nib = nib_of_width(stroke.width);
    float reach = stroke.ring_radius + nib.reach;
    Offset whole = offset_between(stroke.from, stroke.to);
    double length = offset_length(whole);
    Offset unit = length > 0 ? (Offset){whole.x / length, whole.y / length} : (Offset){1, 0};
    if (length == 0 && stroke.ring_radius == 0)
        nib.opacity *= nib.opacity; // a dot is thin both ways

    // Keep the stretch that passes the clip.
    Offset to_clip = offset_between(stroke.from, (Point){(float)clip.left, (float)clip.top});
    double passing = to_clip.x * unit.x + to_clip.y * unit.y;
    double slack = (double)(clip.right - clip.left + clip.bottom - clip.top) + reach;
    double start = CLAMP(passing - slack, 0, length);
    double end = CLAMP(passing + slack, 0, length);
    Point from = {(float)(stroke.from.x + unit.x * start), (float)(stroke.from.y + unit.y * start)};
    Point to = {(float)(stroke.from.x + unit.x * end), (float)(stroke.from.y + unit.y * end)};

    figure->kind = FIGURE_CAPSULE;
    figure->capsule = (Capsule){
        from, {(float)unit.x, (float)unit.y}, (float)(end - start), stroke.ring_radius, nib};
    figure->box = box_around(clip, from, to, reach);
}

static Offset polygon_side(PolygonItem polygon, size_t i)
{
    return offset_between(polygon.corners[i], polygon.corners[(i + 1) % polygon.count]);
}

static void append_edges(GArray *edges, PolygonItem polygon)
{
    double area = 0;
    Offset longest = {0};
    for (size_t i = 0; i < polygon.count; i++) {
        Offset spoke = offset_between(polygon.corners[0], polygon.corners[i]);
        Offset side = polygon_side(polygon, i);
        area += spoke.x * side.y - spoke.y * side.x;
        if (offset_length(side) > offset_length(longest))
            longest = side;
    }
    for (size_t i = 0; i < polygon.count && area != 0; i++) {
        Offset side = polygon_side(polygon, i);
        double length = copysign(offset_length(side), area);
        if (fabs(length) < SHORTEST_EDGE)
            continue;
        Offset inward = {-side.y / length, side.x / length};
        double offset = 0.5 - inward.x * polygon.corners[i].x - inward.y * polygon.corners[i].y;
        bool is_opposite = side.x * longest.x + side.y * longest.y < 0;
        PolygonEdge edge = {{(float)inward.x, (float)inward.y}, (float)offset, is_opposite};
        g_array_append_val(edges, edge);
    }
}

static void shape_polygon(Figure *figure, PolygonItem polygon, PixelBox clip, GArray *edges)
{
    Point low = polygon.corners[0];
    Point high = low;
    for (size_t i = 1; i < polygon.count; i++) {
        low = (Point){MIN(low.x, polygon.corners[i].x), MIN(low.y, polygon.corners[i].y)};
        high = (Point){MAX(high.x, polygon.corners[i].x), MAX(high.y, polygon.corners[i].y)};
    }
    int32_t first = (int32_t)edges->len;
    append_edges(edges, polygon);
    Nib nib = nib_of_width(polygon.width);
    figure->kind = polygon.width > 0 ? FIGURE_BORDER : FIGURE_POLYGON;
    figure->polygon = (EdgeRange){first, (int32_t)edges->len - first, nib};
    if (figure->polygon.count >= 2)
        figure->box = box_around(clip, low, high, polygon.width > 0 ? nib.reach : 0.5F);
}

Figure figure_of_item(const Item *item, GArray *edges)
{
    Figure figure = {.colour = pixel_of(item->colour)};
    if (item->kind == ITEM_PANEL)
        shape_panel(&figure, item->panel, item->clip);
    else if (item->kind == ITEM_STROKE)
        shape_stroke(&figure, item->stroke, item->clip);
    else
        shape_polygon(&figure, item->polygon, item->clip, edges);
    return figure;
}
