#include "scene/dbscan/scene.h"

#include "scene/panel/layout.h"

enum { GAP = 18, KEY_LINE = 23, KEY_LINES = 4, SAMPLE_WIDTH = 28 };
enum { SHORTEST_CURVE = 110, TALLEST_CURVE = 230, SHORTEST_LIST = 62 };

DbscanPanel dbscan_panel_layout(const Canvas *canvas, Rect area)
{
    DbscanPanel panel = {0};
    area = layout_frame(canvas, area).panel;
    if (rect_is_empty(area))
        return panel;
    float key = px(canvas, KEY_LINES * KEY_LINE);
    if (panel_is_low(canvas, area)) {
        float gap = px(canvas, PANEL_COLUMN_GAP);
        return (DbscanPanel){rect_column(area, 0, 3, gap), rect_column(area, 1, 3, gap),
                             rect_column(area, 2, 3, gap)};
    }
    if (area.width > 1.6F * area.height) {
        panel.curve = rect_cut_right(&area, (area.width - px(canvas, PANEL_COLUMN_GAP)) / 2);
        rect_cut_right(&area, px(canvas, PANEL_COLUMN_GAP));
    } else {
        float height =
            CLAMP(0.4F * area.height, px(canvas, SHORTEST_CURVE), px(canvas, TALLEST_CURVE));
        panel.curve = rect_cut_bottom(&area, height);
        rect_cut_bottom(&area, px(canvas, GAP));
    }
    panel.key = area.height >= key ? rect_cut_bottom(&area, key) : (Rect){0};
    rect_cut_bottom(&area, px(canvas, GAP));
    panel.clusters = area.height >= px(canvas, SHORTEST_LIST) ? area : (Rect){0};
    return panel;
}

// Takes a line off the top of the key, and returns where its sample goes.
static Point draw_key_line(const Canvas *canvas, Rect *key, const char *name, const char *reading)
{
    Rect line = rect_cut_top(key, px(canvas, KEY_LINE));
    Point sample = rect_anchor(rect_cut_left(&line, px(canvas, SAMPLE_WIDTH)), ALIGN_LEFT);
    TextStyle right = canvas_body(canvas, ALIGN_RIGHT);
    canvas_text(canvas, rect_cut_left(&line, line.width - font_width(reading, right)),
                canvas_body(canvas, ALIGN_LEFT), name);
    draw_text(canvas->list, rect_anchor(line, ALIGN_RIGHT), right, reading);
    return (Point){sample.x + px(canvas, 8), sample.y};
}

static void draw_kind(const DbscanPicture *picture, Rect *key, Shade shade, const char *name)
{
    const Canvas *canvas = picture->canvas;
    const Theme *theme = canvas->theme;
    const size_t *counts = picture->shading->counts;
    size_t count = counts[shade] + (shade == SHADE_CORE ? counts[SHADE_WAITING_CORE] : 0);
    Point at = draw_key_line(canvas, key, name, text_count(count).text);
    Colour own = counts[SHADE_CORE] > 0 ? theme_cluster(theme, 0)
                                        : shade_colour(theme, SHADE_WAITING_CORE, theme->ink);
    float size = px(canvas, 4);
    draw_x(canvas->list, at, size, colour_over(theme->background, shade_colour(theme, shade, own)));
    if (shade == SHADE_BORDER && picture->dbscan->rows <= MOST_RINGED_ROWS)
        draw_ring(canvas->list, at, 1.9F * size, 0.3F * size, own);
}

static void draw_key(const DbscanPicture *picture, Rect key)
{
    static const char *const shapes[VIEW_AXES] = {"within eps", "circle of radius eps",
                                                  "sphere of radius eps"};
    const Canvas *canvas = picture->canvas;
    bool ended = picture->part == PART_END || picture->frame->drag.trial;
    draw_kind(picture, &key, SHADE_CORE, "core");
    draw_kind(picture, &key, SHADE_BORDER, "border");
    draw_kind(picture, &key, SHADE_LOOSE, ended ? "noise" : "noise, unless reached");
    const char *shape = dbscan_is_projected(picture) ? "ball of radius eps, projected"
                                                     : shapes[picture->viewport.axes - 1];
    draw_ring(canvas->list, draw_key_line(canvas, &key, shape, ""), px(canvas, 8),
              px(canvas, CIRCLE_WIDTH), canvas->theme->ink);
}

void dbscan_panel_draw(const DbscanPicture *picture, DbscanPanel panel)
{
    const Shading *shading = picture->shading;
    ClusterList clusters = {.k = shading->k,
                            .sizes = shading->counts[SHADE_CORE] > 0 ? shading->sizes : NULL,
                            .class_counts = shading->class_counts,
                            .table = picture->frame->scene->analysis->table};
    if (clusters.k > 0)
        cluster_list_draw(picture->canvas, &clusters, &panel.clusters, panel.clusters.height);
    if (!rect_is_empty(panel.key))
        draw_key(picture, panel.key);
    if (!rect_is_empty(panel.curve))
        dbscan_curve_draw(picture, panel.curve);
}
