// The part of a plot that is nearest to each centre: its Voronoi cell.
#include "scene/plot/marks.h"

#include <string.h>

// More would be too small to read; and in a box, their borders would be a thicket.
enum { MOST_REGIONS = 400, MOST_IN_A_BOX = 12, MOST_CORNERS = 64 };

static const float flat_tint = 0.12F, wall_tint = 0.075F, border_width = 1.5F;

// A spot is beyond it where normal . spot > offset.
typedef struct {
    double normal[VIEW_AXES], offset;
} Plane;

typedef struct {
    Spot spot;
    bool borders; // the edge from here on is shared with a region of a higher number
} Corner;

// Convex, and flat.
typedef struct {
    Corner corners[MOST_CORNERS];
    size_t count;
} Polygon;

typedef struct {
    const Canvas *canvas;
    const Viewport *viewport;
    const Spot *centres; // where they truly are
    size_t k;
    const Colour *palette;
    float opacity;
} Regions;

static double beyond(const Plane *plane, Spot spot)
{
    double sum = -plane->offset;
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        sum += plane->normal[axis] * spot.at[axis];
    return sum;
}

// Beyond it, `other` is nearer than `own`.
static Plane bisector(const Plot *plot, Spot own, Spot other)
{
    Plane plane = {0};
    for (size_t axis = 0; axis < plot->axes; axis++) {
        double side = plot->shape[axis];
        plane.normal[axis] = side * side * ((double)other.at[axis] - own.at[axis]);
        plane.offset += plane.normal[axis] * ((double)other.at[axis] + own.at[axis]) / 2;
    }
    return plane;
}

// Sutherland and Hodgman's clipping. The new edge `borders`, or not.
static void clip(Polygon *polygon, Plane plane, bool borders)
{
    Corner kept[MOST_CORNERS];
    size_t count = 0;
    for (size_t i = 0; i < polygon->count && count + 2 <= MOST_CORNERS; i++) {
        Corner from = polygon->corners[i];
        Corner to = polygon->corners[i + 1 < polygon->count ? i + 1 : 0];
        double start = beyond(&plane, from.spot);
        double end = beyond(&plane, to.spot);
        if (start <= 0)
            kept[count++] = from;
        if ((start <= 0) != (end <= 0))
            kept[count++] = (Corner){spot_mix(from.spot, to.spot, (float)(start / (start - end))),
                                     start <= 0 ? borders : from.borders};
    }
    memcpy(polygon->corners, kept, count * sizeof *kept);
    polygon->count = count;
}

// To the region of `own`, but for its border with `spared`.
static void clip_to_region(Polygon *polygon, const Regions *regions, size_t own, size_t spared)
{
    for (size_t other = 0; other < regions->k; other++) {
        Plane plane =
            bisector(regions->viewport->plot, regions->centres[own], regions->centres[other]);
        plane.offset -= other < own ? DBL_MIN : 0; // of two equal centres, the first has it all
        if (other != own && other != spared)
            clip(polygon, plane, other > own);
    }
}

static Polygon frame_polygon(const Viewport *viewport)
{
    Rect frame = viewport->frame;
    Polygon polygon = {.count = 4};
    for (size_t i = 0; i < 4; i++) {
        Point pixel = {frame.x + (i == 1 || i == 2 ? frame.width : 0),
                       frame.y + (i >= 2 ? frame.height : 0)};
        polygon.corners[i].spot = viewport_unproject(viewport, pixel, (Spot){0});
    }
    return polygon;
}

static Polygon wall_polygon(const Viewport *viewport, size_t axis, float side)
{
    Polygon polygon = {.count = 4};
    for (size_t i = 0; i < 4; i++)
        polygon.corners[i].spot = viewport_wall_corner(viewport, axis, side, i);
    return polygon;
}

// Where the plane cuts the box: the wall that it faces most, moved onto it and clipped.
static Polygon section_polygon(const Viewport *viewport, Plane plane)
{
    size_t faced = 0;
    for (size_t axis = 1; axis < VIEW_AXES; axis++)
        faced = fabs(plane.normal[axis]) > fabs(plane.normal[faced]) ? axis : faced;
    if (plane.normal[faced] == 0)
        return (Polygon){0};
    Polygon polygon = wall_polygon(viewport, faced, 0);
    for (Corner *corner = polygon.corners; corner < polygon.corners + polygon.count; corner++)
        corner->spot.at[faced] = (float)(-beyond(&plane, corner->spot) / plane.normal[faced]);
    for (int side = -1; side <= 1; side += 2) {
        Plane wall = {.offset = viewport->reach.at[faced]};
        wall.normal[faced] = side;
        clip(&polygon, wall, false);
    }
    return polygon;
}

// Fills it, and rules those of its edges that are borders.
static void draw(const Regions *regions, const Polygon *polygon, Colour fill, Colour rule)
{
    DrawList *list = regions->canvas->list;
    Point outline[MOST_CORNERS];
    for (size_t i = 0; i < polygon->count; i++)
        outline[i] = viewport_project(regions->viewport, polygon->corners[i].spot);
    draw_polygon(list, outline, polygon->count, colour_fade(fill, regions->opacity));
    for (size_t i = 0; i < polygon->count; i++)
        if (polygon->corners[i].borders)
            draw_line(list, outline[i], outline[(i + 1) % polygon->count],
                      px(regions->canvas, border_width), colour_fade(rule, regions->opacity));
}

// Shares a flat plot, or a wall, among the regions.
static void shade(const Regions *regions, Polygon whole, float tint, float rule)
{
    // Rows in their classes' colours must not be taken to match a region.
    if (marks_by_class(regions->canvas, regions->viewport->plot))
        tint = 0;
    for (size_t own = 0; own < regions->k; own++) {
        Polygon part = whole;
        clip_to_region(&part, regions, own, own);
        draw(regions, &part, colour_fade(regions->palette[own], tint),
             colour_fade(regions->canvas->theme->muted, rule));
    }
}

// The faces between the regions, as panes of glass. The more there are, the fainter.
static void draw_faces(const Regions *regions)
{
    const Theme *theme = regions->canvas->theme;
    float strength = powf(2 / (float)regions->k, 1.2F);
    for (size_t own = 0; own < regions->k; own++) {
        for (size_t other = own + 1; other < regions->k; other++) {
            Polygon face = section_polygon(
                regions->viewport,
                bisector(regions->viewport->plot, regions->centres[own], regions->centres[other]));
            clip_to_region(&face, regions, own, other);
            for (size_t i = 0; i < face.count; i++)
                face.corners[i].borders = true;
            // A face is as faint as the stronger of its clusters, where one is singled out.
            float shown =
                (float)MAX(regions->palette[own].alpha, regions->palette[other].alpha) / 255;
            draw(regions, &face, colour_fade(theme->muted, 0.12F * strength * shown),
                 colour_fade(theme->muted, 0.85F * strength * shown));
        }
    }
}

bool regions_show(const Viewport *viewport, Matrix centres)
{
    return centres.columns == viewport->axes &&
           centres.rows <= (viewport->axes == VIEW_AXES ? MOST_IN_A_BOX : MOST_REGIONS);
}

void regions_draw(const Canvas *canvas, const Viewport *viewport, Matrix centres,
                  const Colour *palette, float opacity)
{
    if (!regions_show(viewport, centres) || opacity <= 0)
        return;
    Spot places[MOST_REGIONS];
    for (size_t i = 0; i < centres.rows; i++)
        places[i] = plot_point_place(viewport->plot, matrix_row(centres, i));
    Regions regions = {canvas, viewport, places, centres.rows, palette, opacity};
    if (viewport->axes < VIEW_AXES) {
        shade(&regions, frame_polygon(viewport), flat_tint, 0.75F);
        return;
    }
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        for (int side = -1; side <= 1; side += 2)
            shade(&regions, wall_polygon(viewport, axis, (float)side),
                  wall_tint * viewport_wall_opacity(viewport, axis, (float)side), 0);
    draw_faces(&regions);
}
