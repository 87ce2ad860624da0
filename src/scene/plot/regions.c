#include "scene/plot/marks.h"

#include <string.h>

enum { MOST_REGIONS = 400, MOST_CORNERS = MOST_REGIONS + 4 };

static const float tint = 0.12F;
static const float border_width = 1.5F;

// A corner of a region, in the picture and in the clustered space. Both are linear along an edge.
typedef struct {
    Point pixel;
    double point[2];
    bool borders; // the edge from here on is shared with a region of a higher number
} Corner;

typedef struct {
    Corner corners[MOST_CORNERS];
    size_t count;
} Region;

static void fill_frame(Region *region, const Viewport *viewport)
{
    Rect frame = viewport->frame;
    region->count = 4;
    for (size_t i = 0; i < 4; i++) {
        Corner *corner = &region->corners[i];
        *corner = (Corner){.pixel = {frame.x + (i == 1 || i == 2 ? frame.width : 0),
                                     frame.y + (i >= 2 ? frame.height : 0)}};
        double view[VIEW_AXES];
        plot_spot_to_view(viewport->plot, viewport_unproject(viewport, corner->pixel, (Spot){0}),
                          view);
        space_move_point(viewport->plot->space, corner->point, view);
    }
}

// Positive where `other` is nearer than `own`.
static double beyond(const Corner *corner, const double *own, const double *other,
                     size_t dimensions)
{
    double sum = 0;
    for (size_t i = 0; i < dimensions; i++)
        sum += (corner->point[i] - (own[i] + other[i]) / 2) * (other[i] - own[i]);
    return sum;
}

static Corner corner_mix(const Corner *from, const Corner *to, double amount)
{
    Corner corner = {.pixel = point_mix(from->pixel, to->pixel, (float)amount)};
    for (size_t i = 0; i < 2; i++)
        corner.point[i] = from->point[i] + amount * (to->point[i] - from->point[i]);
    return corner;
}

// Sutherland and Hodgman's clipping, against one bisector.
static void keep_nearer(Region *region, const double *own, const double *other, size_t dimensions)
{
    Corner kept[MOST_CORNERS];
    size_t count = 0;
    for (size_t i = 0; i < region->count && count + 2 <= MOST_CORNERS; i++) {
        const Corner *from = &region->corners[i];
        const Corner *to = &region->corners[i + 1 < region->count ? i + 1 : 0];
        double start = beyond(from, own, other, dimensions);
        double end = beyond(to, own, other, dimensions);
        if (start <= 0)
            kept[count++] = *from;
        if ((start <= 0) != (end <= 0)) {
            kept[count] = corner_mix(from, to, start / (start - end));
            kept[count++].borders = start <= 0 ? other > own : from->borders;
        }
    }
    memcpy(region->corners, kept, count * sizeof *kept);
    region->count = count;
}

static void draw_borders(const Canvas *canvas, const Region *region, float opacity)
{
    for (size_t i = 0; i < region->count; i++)
        if (region->corners[i].borders)
            draw_line(canvas->list, region->corners[i].pixel,
                      region->corners[(i + 1) % region->count].pixel, px(canvas, border_width),
                      colour_fade(canvas->theme->muted, 0.75F * opacity));
}

void regions_draw(const Canvas *canvas, const Viewport *viewport, Matrix centres,
                  const Colour *palette, float opacity)
{
    if (viewport->plot->axes == VIEW_AXES || centres.rows > MOST_REGIONS || opacity <= 0)
        return;
    for (size_t own = 0; own < centres.rows; own++) {
        Region region;
        fill_frame(&region, viewport);
        for (size_t other = 0; other < centres.rows; other++)
            keep_nearer(&region, matrix_row(centres, own), matrix_row(centres, other),
                        centres.columns);

        Point outline[MOST_CORNERS];
        for (size_t i = 0; i < region.count; i++)
            outline[i] = region.corners[i].pixel;
        if (region.count >= 3)
            draw_polygon(canvas->list, outline, region.count,
                         colour_fade(palette[own], tint * opacity));
        draw_borders(canvas, &region, opacity);
    }
}
