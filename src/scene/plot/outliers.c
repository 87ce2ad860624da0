#include "scene/plot/axes.h"

#include <math.h>

enum { MOST_MARKED = 400, ROW_GAP = 8, HEAD_LENGTH = 7 };

// The first axis in sight along which it is at the edge, or else the number of axes.
static size_t edge_axis(const Viewport *viewport, Spot spot)
{
    size_t axis = 0;
    while (axis < viewport->axes && fabsf(spot.at[axis]) < PLOT_EDGE)
        axis++;
    return axis;
}

void outlier_mark(const Canvas *canvas, const Viewport *viewport, Spot spot, float gap)
{
    size_t axis = edge_axis(viewport, spot);
    Point at = viewport_project(viewport, spot);
    if (axis == viewport->axes || !rect_contains(viewport->frame, at))
        return;
    spot.at[axis] *= 1.1F;
    Point beyond = viewport_project(viewport, spot);
    float pixel = 1 / fmaxf(point_distance(at, beyond), 1e-3F);
    float length = px(canvas, HEAD_LENGTH) * (viewport->labelled ? 1 : 0.6F);
    Point neck = point_mix(at, beyond, gap * pixel);
    Point tip = point_mix(at, beyond, (gap + length) * pixel);
    draw_arrowhead(canvas->list, neck, tip, canvas->theme->muted);
}

void outliers_draw(const Canvas *canvas, const Viewport *viewport)
{
    const GArray *rows = viewport->plot->outliers;
    float gap = px(canvas, ROW_GAP) * (viewport->labelled ? 1 : 0.4F);
    // Many more would only lie on one another.
    for (guint i = 0; i < rows->len; i += 1 + rows->len / MOST_MARKED)
        outlier_mark(canvas, viewport,
                     plot_row_spot(viewport->plot, g_array_index(rows, uint32_t, i)), gap);
}

size_t outliers_count(const Viewport *viewport)
{
    const GArray *rows = viewport->plot->outliers;
    size_t count = 0;
    for (guint i = 0; i < rows->len; i++)
        count +=
            edge_axis(viewport, plot_row_spot(viewport->plot, g_array_index(rows, uint32_t, i))) <
            viewport->axes;
    return count;
}
