// The axes of a flat plot or a strip. They stay where they are, and their ticks follow the zoom.
#include "scene/plot/axes.h"

#include <math.h>

enum { TICK_GAP = 9, TICK_ROW = 16, TICK_SPACING = 60, WIDEST_TICK = 62 };
enum { NAME_ROW = 42, NAME_GAP = 26, REMARK_ROW = 12, ARROWHEAD_ROOM = 10 };
enum { MOST_MARKED = 400, ROW_GAP = 8, HEAD_LENGTH = 7 };

static Range visible_range(const Viewport *viewport, size_t axis)
{
    Rect frame = viewport->frame;
    Point corners[] = {{frame.x, frame.y + frame.height}, {frame.x + frame.width, frame.y}};
    double views[2][VIEW_AXES];
    for (size_t i = 0; i < 2; i++)
        plot_spot_to_view(viewport->plot, viewport_unproject(viewport, corners[i], (Spot){0}),
                          views[i]);
    return (Range){views[0][axis], views[1][axis]};
}

static AxisTicks visible_ticks(const Viewport *viewport, size_t axis, float most)
{
    return ticks_of_axis(visible_range(viewport, axis),
                         space_axis_scale(viewport->plot->space, axis), most);
}

static void draw_across(const Canvas *canvas, const Viewport *viewport)
{
    Rect frame = viewport->frame;
    float bottom = frame.y + frame.height;
    TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
    Range range = visible_range(viewport, 0);
    AxisTicks ticks = visible_ticks(viewport, 0, frame.width / px(canvas, TICK_SPACING));
    float widest = ticks_widest(&ticks, style) + px(canvas, 24);
    ticks = visible_ticks(viewport, 0, frame.width / fmaxf(widest, px(canvas, TICK_SPACING)));

    float hair = canvas_hairline(canvas);
    for (int i = 0; i < ticks.count; i++) {
        float x = floorf(frame.x + frame.width * range_part(range, ticks.places[i]));
        draw_rect(canvas->list, (Rect){x, frame.y, hair, frame.height}, 0, canvas->theme->grid);
        draw_text(canvas->list, (Point){x, bottom + px(canvas, TICK_ROW)}, style,
                  ticks.labels[i].text);
    }
    TextStyle name = canvas_body(canvas, ALIGN_CENTRE);
    name.keeps_end = true;
    name.max_width = frame.width;
    draw_text(canvas->list, (Point){rect_middle(frame).x, bottom + px(canvas, NAME_ROW)}, name,
              viewport->plot->names[0]);
}

static void draw_upwards(const Canvas *canvas, const Viewport *viewport)
{
    Rect frame = viewport->frame;
    Range range = visible_range(viewport, 1);
    AxisTicks ticks = visible_ticks(viewport, 1, frame.height / px(canvas, 0.8F * TICK_SPACING));
    TextStyle style = canvas_note(canvas, ALIGN_RIGHT);
    // Long numbers are set smaller, since cutting them would lose the digits that differ.
    style.size *= fminf(1, px(canvas, WIDEST_TICK) / ticks_widest(&ticks, style));
    float widest = ticks_widest(&ticks, style);
    for (int i = 0; i < ticks.count; i++) {
        float y = frame.y + frame.height * (1 - range_part(range, ticks.places[i]));
        canvas_rule(canvas, (Point){frame.x, y}, frame.width, canvas->theme->grid);
        draw_text(canvas->list, (Point){frame.x - px(canvas, TICK_GAP), y}, style,
                  ticks.labels[i].text);
    }
    TextStyle name = canvas_body(canvas, ALIGN_CENTRE);
    name.upright = true;
    name.keeps_end = true;
    name.max_width = frame.height;
    draw_text(canvas->list, (Point){frame.x - widest - px(canvas, NAME_GAP), rect_middle(frame).y},
              name, viewport->plot->names[1]);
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

// The first axis in sight along which it is at the edge, or else the number of axes.
static size_t edge_axis(const Viewport *viewport, Spot spot)
{
    size_t axis = 0;
    while (axis < viewport->axes && fabsf(spot.at[axis]) < PLOT_EDGE)
        axis++;
    return axis;
}

void axes_mark_far(const Canvas *canvas, const Viewport *viewport, Spot spot, float gap)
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

static Spot far_spot(const Plot *plot, guint index)
{
    return plot_row_spot(plot, g_array_index(plot->outliers, uint32_t, index));
}

char *axes_remarks(const Canvas *canvas, const Viewport *viewport)
{
    const Plot *plot = viewport->plot;
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    if (canvas->view.stretch && viewport->axes > 1)
        g_ptr_array_add(remarks, g_strdup("Stretched: not to scale"));
    if (viewport->axes < plot->axes)
        g_ptr_array_add(remarks, g_strdup_printf("%s not shown",
                                                 plot->space->loadings ? "PC3" : plot->names[2]));
    size_t far = 0;
    for (guint i = 0; i < plot->outliers->len; i++)
        far += edge_axis(viewport, far_spot(plot, i)) < viewport->axes;
    if (far > 0)
        g_ptr_array_add(remarks, g_strdup_printf("%s far row%s at the edge", text_count(far).text,
                                                 text_plural(far)));
    g_ptr_array_add(remarks, NULL);
    return g_strjoinv(" · ", (char **)remarks->pdata);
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
    g_autofree char *remarks = axes_remarks(canvas, viewport);
    draw_text(canvas->list, at, style, remarks);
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
