#include "scene/panel/layout.h"

#include "scene/panel/heading.h"

#include <math.h>

enum { MARGIN = 30, GUTTER = 14, PANEL_MARGIN = 12, SHORTEST_PANEL = 240, TALLEST_PANEL = 560 };
enum {
    CHART_GAP = 18,
    COLUMN_GAP = 36,
    SHORTEST_CHART = 104,
    TALLEST_CHART = 330,
    TALLEST_WIDE_CHART = 420
};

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

PanelLayout layout_panel_row(const Canvas *canvas, Rect panel, size_t charts)
{
    float gap = px(canvas, COLUMN_GAP);
    float width = (panel.width + gap) / (float)(charts + 1) - gap;
    PanelLayout layout = {.legend = rect_cut_left(&panel, width)};
    for (size_t i = 0; i < charts; i++) {
        rect_cut_left(&panel, gap);
        layout.charts[i] = rect_cut_left(&panel, width);
    }
    return layout;
}

PanelLayout layout_panel(const Canvas *canvas, Rect panel, const ClusterList *clusters,
                         size_t charts)
{
    PanelLayout layout = {0};
    if (rect_is_empty(panel))
        return layout;
    if (panel_is_low(canvas, panel))
        return layout_panel_row(canvas, panel, charts);
    bool wide = panel.width > 1.2F * panel.height && panel.width > px(canvas, 240) * (float)charts;
    float gap = px(canvas, CHART_GAP);
    float least = gap + fmaxf(px(canvas, SHORTEST_CHART), wide ? panel.height / 3 : 0);
    // Where there is no room for them all, the last charts are left out.
    size_t rows = MIN(wide ? MIN(charts, 1) : charts, (size_t)(0.75F * panel.height / least));
    float tallest = panel.height - least * (float)rows;
    layout.legend = rect_cut_top(&panel, cluster_list_height(canvas, clusters, panel, tallest));
    if (rows == 0)
        return layout;

    size_t columns = wide ? charts : 1;
    float height = fminf(panel.height / (float)rows - gap,
                         px(canvas, wide ? TALLEST_WIDE_CHART : TALLEST_CHART));
    float pitch = (panel.width + px(canvas, COLUMN_GAP)) / (float)columns;
    for (size_t i = 0; i < rows * columns; i++) {
        size_t row = i / columns;
        layout.charts[i] = (Rect){panel.x + pitch * (float)(i % columns),
                                  panel.y + gap + (height + gap) * (float)row,
                                  pitch - px(canvas, COLUMN_GAP), height};
    }
    return layout;
}
