#include "scene/panel/layout.h"

#include "scene/panel/heading.h"

#include <math.h>

enum { MARGIN = 30, GUTTER = 14, PANEL_MARGIN = 12, SHORTEST_PANEL = 240, TALLEST_PANEL = 560 };
enum { CHART_GAP = 18, SHORTEST_CHART = 104, TALLEST_CHART = 330, TALLEST_WIDE_CHART = 420 };

static const float most_panel_share = 0.38F;
static const float most_low_share = 0.3F; // of a square frame, however large its text
static const float plot_aspect = 1.45F;   // of a usual plot with its labels

// `size` is the panel's width, or in a narrow frame its height.
static FrameLayout divide(const Canvas *canvas, Rect area, float size)
{
    bool narrow = rect_is_narrow(area);
    float margin = fminf(px(canvas, MARGIN), area.width / 32);
    FrameLayout layout = {.heading = rect_cut_top(&area, heading_height(canvas))};
    if (size > 0 && narrow) {
        layout.panel = rect_cut_bottom(&area, size);
        rect_cut_sides(&layout.panel, margin);
        rect_cut_bottom(&layout.panel, px(canvas, PANEL_MARGIN));
    }
    layout.caption = rect_cut_bottom(&area, caption_height(canvas, area.width));
    if (size > 0 && !narrow) {
        rect_cut_right(&area, margin);
        layout.panel = rect_cut_right(&area, size);
        rect_cut_right(&area, px(canvas, GUTTER));
    }
    if (size > 0)
        rect_cut_top(&layout.panel, px(canvas, PANEL_MARGIN));
    layout.plot = area;
    return layout;
}

// The height that a narrow frame has left, once its plot is as wide as the frame.
static float spare_height(const Canvas *canvas, Rect area)
{
    return area.height - heading_height(canvas) - caption_height(canvas, area.width) -
           area.width / plot_aspect;
}

FrameLayout layout_frame(const Canvas *canvas, Rect area)
{
    float size = fminf(px(canvas, USUAL_PANEL_WIDTH), most_panel_share * area.width);
    if (rect_is_narrow(area))
        size = CLAMP(spare_height(canvas, area),
                     fminf(px(canvas, SHORTEST_PANEL), most_low_share * area.height),
                     px(canvas, TALLEST_PANEL));
    return divide(canvas, area, canvas->view.bare ? 0 : size);
}

FrameLayout layout_frame_shared(const Canvas *canvas, Rect area, float share)
{
    if (share > 0 && rect_is_narrow(area))
        return divide(canvas, area, fmaxf(share * area.height, spare_height(canvas, area)));
    return divide(canvas, area, share * area.width);
}

// Draws the legend, and sets the areas of the charts. Where there is no room for them all, the last
// are left out.
static void stack_panel(const Canvas *canvas, Rect panel, const ClusterList *clusters, Rect *areas,
                        size_t count)
{
    bool wide = panel.width > 1.2F * panel.height && panel.width > px(canvas, 240) * (float)count;
    float gap = px(canvas, CHART_GAP);
    float least = gap + fmaxf(px(canvas, SHORTEST_CHART), wide ? panel.height / 3 : 0);
    size_t rows = MIN(wide ? 1 : count, (size_t)(0.75F * panel.height / least));
    size_t columns = wide ? count : 1;
    cluster_list_draw(canvas, clusters, &panel, panel.height - least * (float)rows);

    float tallest = gap + px(canvas, wide ? TALLEST_WIDE_CHART : TALLEST_CHART);
    panel.height = fminf(panel.height, tallest * (float)rows);
    rect_cut_top(&panel, gap);
    for (size_t i = 0; i < rows * columns; i++)
        areas[i] = rect_column(rect_row(panel, i / columns, rows, gap), i % columns, columns,
                               px(canvas, PANEL_COLUMN_GAP));
}

void panel_draw(const Canvas *canvas, Rect panel, const ClusterList *clusters, const Chart *charts,
                size_t count)
{
    Rect areas[1 + MOST_CHARTS] = {0}; // the legend's, and then the charts'
    if (panel_is_low(canvas, panel)) {
        for (size_t i = 0; i <= count; i++)
            areas[i] = rect_column(panel, i, count + 1, px(canvas, PANEL_COLUMN_GAP));
        cluster_list_draw(canvas, clusters, &areas[0], panel.height);
    } else {
        stack_panel(canvas, panel, clusters, areas + 1, count);
    }
    charts_draw(canvas, charts, areas + 1, count);
}
