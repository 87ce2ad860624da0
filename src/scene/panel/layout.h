// Where the parts of a scene go. What the view leaves out gets an empty rectangle, and the panels
// draw nothing in one.
#pragma once

#include "method/worked.h"
#include "scene/panel/chart.h"
#include "scene/panel/legend.h"

enum { USUAL_PANEL_WIDTH = 280, PANEL_COLUMN_GAP = 36 };

typedef struct {
    Rect heading, plot, panel, caption;
} FrameLayout;

// The panel stands beside the plot, or below it in a narrow frame. A bare view has only the plot.
FrameLayout layout_frame(const Canvas *canvas, Rect area);

// For a panel that is part of the picture, and so stays in a bare view: it takes `share` of the
// frame's width, or at least that of a narrow frame's height. With 0 there is none.
FrameLayout layout_frame_shared(const Canvas *canvas, Rect area, float share);

// Whether its parts go in one row, as they do under the plot of a square frame.
static inline bool panel_is_low(const Canvas *canvas, Rect panel)
{
    return panel.width > 2.8F * panel.height && panel.width > px(canvas, 800);
}

// The legend, and under it the charts: one below another, or side by side in a wide panel.
void panel_draw(const Canvas *canvas, Rect panel, const ClusterList *clusters, const Chart *charts,
                size_t count);

// The share of a frame that a worked example's panel takes.
#define WORKED_SHARE 0.46F

// Whether the panel is a worked example. `centres` is 0 for a tree.
bool worked_is_shown(const Canvas *canvas, const Plot *plot, size_t centres);

// `palette` has the colours of its cells' clusters, or is NULL for none.
void worked_draw(const Canvas *canvas, const WorkedTable *table, const Colour *palette, Rect area);
