// The axes of a flat plot or a strip. They stay where they are, and their ticks follow the zoom.
#include "scene/plot/axes.h"

#include <math.h>

enum { TICK_ROW = 16, TICK_SPACING = 60, WIDEST_TICK = 62 };
enum { NAME_ROW = 42, NAME_GAP = 26, REMARK_ROW = 12, ARROWHEAD_ROOM = 10 };
enum { MOST_MARKED = 400, ROW_GAP = 8, HEAD_LENGTH = 7 };

Point graph_place(const Graph *graph, double x, double y)
{
    return (Point){graph->frame.x + graph->frame.width * range_part(graph->x, x),
                   graph->frame.y + graph->frame.height * (1 - range_part(graph->y, y))};
}

void graph_draw_levels(const Canvas *canvas, const Graph *graph)
{
    TextStyle style = canvas_note(canvas, ALIGN_RIGHT);
    // Long numbers are set smaller, since cutting them would lose the digits that differ.
    style.size *= fminf(1, graph->margin / ticks_widest(&graph->levels, style));
    for (int i = 0; i < graph->levels.count; i++) {
        Point at = graph_place(graph, graph->x.low, graph->levels.places[i]);
        canvas_rule(canvas, at, graph->frame.width, canvas->theme->grid);
        draw_text(canvas->list, (Point){at.x - px(canvas, LEVEL_GAP), at.y}, style,
                  graph->levels.labels[i].text);
    }
}

static Graph visible_graph(const Viewport *viewport)
{
    const Plot *plot = viewport->plot;
    Rect frame = viewport->frame;
    Spot low = viewport_unproject(viewport, (Point){frame.x, frame.y + frame.height}, (Spot){0});
    Spot high = viewport_unproject(viewport, (Point){frame.x + frame.width, frame.y}, (Spot){0});
    return (Graph){.frame = frame,
                   .x = {plot_value(plot, 0, low.at[0]), plot_value(plot, 0, high.at[0])},
                   .y = {plot_value(plot, 1, low.at[1]), plot_value(plot, 1, high.at[1])}};
}

static void draw_name(const Canvas *canvas, const Viewport *viewport, size_t axis, Point at)
{
    TextStyle style = canvas_body(canvas, ALIGN_CENTRE);
    style.upright = axis == 1;
    style.keeps_end = true;
    style.max_width = style.upright ? viewport->frame.height : viewport->frame.width;
    draw_text(canvas->list, at, style, viewport->plot->names[axis]);
}

static void draw_across(const Canvas *canvas, const Viewport *viewport)
{
    Graph graph = visible_graph(viewport);
    Rect frame = viewport->frame;
    float bottom = frame.y + frame.height;
    TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
    LogScale scale = space_axis_scale(viewport->plot->space, 0);
    Ticks ticks = ticks_of_axis(graph.x, scale, frame.width / px(canvas, TICK_SPACING));
    float widest = ticks_widest(&ticks, style) + px(canvas, 24);
    ticks = ticks_of_axis(graph.x, scale, frame.width / fmaxf(widest, px(canvas, TICK_SPACING)));

    float hair = canvas_hairline(canvas);
    for (int i = 0; i < ticks.count; i++) {
        float x = floorf(graph_place(&graph, ticks.places[i], 0).x);
        draw_rect(canvas->list, (Rect){x, frame.y, hair, frame.height}, 0, canvas->theme->grid);
        draw_text(canvas->list, (Point){x, bottom + px(canvas, TICK_ROW)}, style,
                  ticks.labels[i].text);
    }
    draw_name(canvas, viewport, 0, (Point){rect_middle(frame).x, bottom + px(canvas, NAME_ROW)});
}

static void draw_upwards(const Canvas *canvas, const Viewport *viewport)
{
    Graph graph = visible_graph(viewport);
    graph.levels = ticks_of_axis(graph.y, space_axis_scale(viewport->plot->space, 1),
                                 graph.frame.height / px(canvas, 0.8F * TICK_SPACING));
    graph.margin = fminf(ticks_widest(&graph.levels, canvas_note(canvas, ALIGN_RIGHT)),
                         px(canvas, WIDEST_TICK));
    graph_draw_levels(canvas, &graph);
    float x = graph.frame.x - graph.margin - px(canvas, NAME_GAP);
    draw_name(canvas, viewport, 1, (Point){x, rect_middle(graph.frame).y});
}

// In place of ticks, which would mean nothing.
static void draw_map_note(const Canvas *canvas, const Viewport *viewport)
{
    const Map *map = &viewport->plot->space->map;
    Point at = {rect_middle(viewport->frame).x, viewport->frame.y + viewport->frame.height};
    TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
    style.max_width = viewport->area.width;
    draw_textf(canvas->list, (Point){at.x, at.y + px(canvas, TICK_ROW)}, style,
               "Nearest neighbours kept: %s, and by PCA %s", text_percent(map->kept).text,
               text_percent(map->kept_by_pca).text);
    draw_text(canvas->list, (Point){at.x, at.y + px(canvas, 2 * TICK_ROW + REMARK_ROW / 3.0F)},
              style, "Gaps and sizes on a map mean little");
}

static void flat_axes_draw(const Canvas *canvas, const Viewport *viewport)
{
    Colour paper = colour_mix(canvas->theme->background, canvas->theme->pane, 0.5F);
    draw_rect(canvas->list, rect_inset(viewport->frame, -canvas_hairline(canvas)), 0,
              canvas->theme->grid);
    draw_rect(canvas->list, viewport->frame, 0, paper);
    if (!viewport->labelled)
        return;
    bool map = space_is_map(viewport->plot->space);
    (map ? draw_map_note : draw_across)(canvas, viewport);
    if (!map && viewport->axes == 2)
        draw_upwards(canvas, viewport);
}

void axes_mark_far(const Canvas *canvas, const Viewport *viewport, Spot spot, float gap)
{
    size_t axis = spot_edge_axis(spot, viewport->axes);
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

static Spot far_spot(const Plot *plot, guint index)
{
    return plot_row_spot(plot, g_array_index(plot->outliers, uint32_t, index));
}

const char *axes_remarks(const Canvas *canvas, const Viewport *viewport)
{
    const Plot *plot = viewport->plot;
    char *remarks[4] = {NULL};
    size_t count = 0;
    if (canvas->view.stretch && viewport->axes > 1)
        remarks[count++] = "Stretched: not to scale";
    if (viewport->axes < plot->axes)
        remarks[count++] =
            canvas_printf(canvas, "%s not shown", plot->space->loadings ? "PC3" : plot->names[2]);
    size_t far = 0;
    for (guint i = 0; i < plot->outliers->len; i++)
        far += spot_edge_axis(far_spot(plot, i), viewport->axes) < viewport->axes;
    if (far > 0)
        remarks[count] = canvas_printf(canvas, "%s at the edge", text_counted(far, "far row").text);
    return draw_list_keep(canvas->list, g_strjoinv(" · ", remarks), g_free);
}

// Over the top left corner.
static void draw_remarks(const Canvas *canvas, const Viewport *viewport)
{
    Rect area = viewport->area;
    Point at = {viewport->frame.x, viewport->frame.y - px(canvas, REMARK_ROW + ARROWHEAD_ROOM)};
    if (viewport->axes == VIEW_AXES)
        at = (Point){area.x + px(canvas, NAME_ROW), area.y + px(canvas, REMARK_ROW)};
    TextStyle style = canvas_note(canvas, ALIGN_LEFT);
    style.max_width = area.x + area.width - at.x;
    draw_text(canvas->list, at, style, axes_remarks(canvas, viewport));
}

// Many more marks would only lie on one another.
static void mark_far_rows(const Canvas *canvas, const Viewport *viewport)
{
    const GArray *rows = viewport->plot->outliers;
    float gap = px(canvas, ROW_GAP) * (viewport->labelled ? 1 : 0.4F);
    for (guint i = 0; i < rows->len; i += 1 + rows->len / MOST_MARKED)
        axes_mark_far(canvas, viewport, far_spot(viewport->plot, i), gap);
}

void axes_draw(const Canvas *canvas, const Viewport *viewport)
{
    if (viewport->axes == VIEW_AXES) {
        draw_clip(canvas->list, viewport->frame);
        axes_3d_draw(canvas, viewport);
    } else {
        flat_axes_draw(canvas, viewport);
    }
    if (viewport->labelled)
        draw_remarks(canvas, viewport);
    mark_far_rows(canvas, viewport);
    draw_clip(canvas->list, viewport->frame);
}

void axes_widen_clip(const Canvas *canvas, const Viewport *viewport)
{
    if (viewport->whole)
        draw_clip(canvas->list, viewport->area);
}
