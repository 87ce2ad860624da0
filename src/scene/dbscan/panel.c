#include "scene/dbscan/scene.h"

#include "scene/panel/layout.h"
#include "scene/panel/legend.h"

enum { GAP = 18, KEY_LINE = 23, KEY_LINES = 4, SAMPLE_WIDTH = 28 };
enum { SHORTEST_CURVE = 110, TALLEST_CURVE = 230, SHORTEST_LIST = 62 };

DbscanPanel dbscan_panel_layout(const Canvas *canvas, Rect area)
{
    DbscanPanel panel = {0};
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

static void draw_sample_row(const DbscanPicture *picture, Point at, Shade shade)
{
    const Canvas *canvas = picture->canvas;
    const Theme *theme = canvas->theme;
    Colour own = picture->shading->counts[SHADE_CORE] > 0
                     ? theme_cluster(theme, 0)
                     : shade_colour(theme, SHADE_WAITING_CORE, theme->ink);
    Colour colour = shade_colour(theme, shade, own);
    colour = colour_mix(theme->background, (Colour){colour.red, colour.green, colour.blue, 255},
                        (float)colour.alpha / 255);
    float size = px(canvas, 4);
    draw_x(canvas->list, at, size, colour);
    if (shade == SHADE_BORDER && dbscan_rings_borders(picture))
        draw_ring(canvas->list, at, 1.9F * size, 0.3F * size, own);
}

// Takes a line off the top of the key, and returns where its sample goes.
static Point draw_key_line(const Canvas *canvas, Rect *key, const char *name, const char *reading)
{
    Rect line = rect_cut_top(key, px(canvas, KEY_LINE));
    Point sample = rect_anchor(rect_cut_left(&line, px(canvas, SAMPLE_WIDTH)), ALIGN_LEFT);
    TextStyle right = canvas_body(canvas, ALIGN_RIGHT);
    TextStyle left = canvas_body(canvas, ALIGN_LEFT);
    left.max_width = line.width - font_width(reading, right);
    draw_text(canvas->list, rect_anchor(line, ALIGN_LEFT), left, name);
    draw_text(canvas->list, rect_anchor(line, ALIGN_RIGHT), right, reading);
    return (Point){sample.x + px(canvas, 8), sample.y};
}

static const char *circle_name(const DbscanPicture *picture)
{
    static const char *const shapes[VIEW_AXES] = {"within eps", "circle of radius eps",
                                                  "sphere of radius eps"};
    const Frame *frame = picture->frame;
    return dbscan_is_projected(picture) ? "ball of radius eps, projected"
                                        : shapes[view_axes(&frame->view, frame->scene->plot) - 1];
}

static void draw_key(const DbscanPicture *picture, Rect key)
{
    const Canvas *canvas = picture->canvas;
    const size_t *counts = picture->shading->counts;
    bool ended = picture->part == PART_END || picture->frame->drag.trial;
    const struct {
        Shade shade;
        const char *name;
        size_t count;
    } lines[] = {
        {SHADE_CORE, "core", counts[SHADE_CORE] + counts[SHADE_WAITING_CORE]},
        {SHADE_BORDER, "border", counts[SHADE_BORDER]},
        {SHADE_LOOSE, ended ? "noise" : "noise, unless reached", counts[SHADE_LOOSE]},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        draw_sample_row(picture,
                        draw_key_line(canvas, &key, lines[i].name, text_count(lines[i].count).text),
                        lines[i].shade);
    draw_ring(canvas->list, draw_key_line(canvas, &key, circle_name(picture), ""), px(canvas, 8),
              px(canvas, CIRCLE_WIDTH), canvas->theme->ink);
}

void dbscan_panel_draw(const DbscanPicture *picture, Rect area)
{
    DbscanPanel panel = dbscan_panel_layout(picture->canvas, area);
    ClusterList clusters = {.k = picture->shading->k,
                            .table = picture->frame->scene->analysis->table};
    clusters.sizes = picture->shading->counts[SHADE_CORE] > 0 ? picture->shading->sizes : NULL;
    clusters.class_counts = picture->shading->class_counts;
    if (clusters.k > 0)
        cluster_list_draw(picture->canvas, &clusters, &panel.clusters, panel.clusters.height);
    if (!rect_is_empty(panel.key))
        draw_key(picture, panel.key);
    dbscan_curve_draw(picture, panel.curve);
}
