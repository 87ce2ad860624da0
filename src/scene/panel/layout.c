#include "scene/panel/layout.h"

#include "scene/panel/heading.h"

#include <math.h>

enum { MARGIN = 30, GUTTER = 14, PANEL_MARGIN = 12, PORTRAIT_PANEL_HEIGHT = 540 };
enum {
    CHART_GAP = 18,
    COLUMN_GAP = 36,
    SHORTEST_CHART = 104,
    TALLEST_CHART = 230,
    TALLEST_WIDE_CHART = 340
};

static const float most_panel_share = 0.38F;

// `size` is the panel's width, or in a portrait frame its height.
static FrameLayout divide(const Canvas *canvas, Rect area, float size)
{
    bool portrait = rect_is_portrait(area);
    float margin = fminf(px(canvas, MARGIN), area.width / 32);
    FrameLayout layout = {.heading = rect_cut_top(&area, heading_height(canvas))};
    if (size > 0 && portrait) {
        layout.panel = rect_cut_bottom(&area, size);
        rect_cut_left(&layout.panel, margin);
        rect_cut_right(&layout.panel, margin);
        rect_cut_bottom(&layout.panel, px(canvas, PANEL_MARGIN));
    }
    layout.caption = rect_cut_bottom(&area, caption_height(canvas, area.width));
    if (size > 0 && !portrait) {
        rect_cut_right(&area, margin);
        layout.panel = rect_cut_right(&area, size);
        rect_cut_right(&area, px(canvas, GUTTER));
    }
    if (size > 0)
        rect_cut_top(&layout.panel, px(canvas, PANEL_MARGIN));
    layout.plot = area;
    return layout;
}

FrameLayout layout_frame(const Canvas *canvas, Rect area)
{
    float size = rect_is_portrait(area)
                     ? fminf(px(canvas, PORTRAIT_PANEL_HEIGHT), most_panel_share * area.height)
                     : fminf(px(canvas, USUAL_PANEL_WIDTH), most_panel_share * area.width);
    return divide(canvas, area, canvas->view.bare ? 0 : size);
}

FrameLayout layout_frame_shared(const Canvas *canvas, Rect area, float share)
{
    return divide(canvas, area, share * (rect_is_portrait(area) ? area.height : area.width));
}

PanelLayout layout_panel(const Canvas *canvas, Rect panel, const ClusterList *clusters,
                         size_t charts)
{
    PanelLayout layout = {0};
    if (rect_is_empty(panel))
        return layout;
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
