// The axes of a flat plot or a strip. They stay where they are, and their ticks follow the zoom.
#include "scene/plot/axes.h"

#include "scene/plot/axes_3d.h"

#include <math.h>

enum {
    TICK_GAP = 9,
    TICK_ROW = 16,
    NAME_ROW = 42,
    WIDEST_TICK = 54,
    NAME_GAP = 28,
    TICK_SPACING = 56
};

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

static void draw_across(const Canvas *canvas, const Viewport *viewport)
{
    Rect frame = viewport->frame;
    float bottom = frame.y + frame.height;
    TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
    Range range = visible_range(viewport, 0);
    Ticks ticks = ticks_within(range, frame.width / px(canvas, TICK_SPACING));
    float widest = font_width(ticks_label(ticks, ticks.count - 1).text, style) + px(canvas, 24);
    ticks = ticks_within(range, frame.width / fmaxf(widest, px(canvas, TICK_SPACING)));

    float hair = fmaxf(1, roundf(canvas->scale));
    for (int i = 0; i < ticks.count; i++) {
        float x = floorf(frame.x + frame.width * range_part(range, ticks_value(ticks, i)));
        draw_rect(canvas->list, (Rect){x, frame.y, hair, frame.height}, 0, canvas->theme->grid);
        draw_text(canvas->list, (Point){x, bottom + px(canvas, TICK_ROW)}, style,
                  ticks_label(ticks, i).text);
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
    Ticks ticks = ticks_within(range, frame.height / px(canvas, 0.8F * TICK_SPACING));
    float widest = 0;
    for (int i = 0; i < ticks.count; i++) {
        float y = frame.y + frame.height * (1 - range_part(range, ticks_value(ticks, i)));
        ShortText label = ticks_label(ticks, i);
        TextStyle style = canvas_note(canvas, ALIGN_RIGHT);
        // A long number is set smaller, since cutting it would lose the digits that differ.
        style.size *= fminf(1, px(canvas, WIDEST_TICK) / font_width(label.text, style));
        widest = fmaxf(widest, font_width(label.text, style));
        canvas_rule(canvas, (Point){frame.x, y}, frame.width, canvas->theme->grid);
        draw_text(canvas->list, (Point){frame.x - px(canvas, TICK_GAP), y}, style, label.text);
    }
    TextStyle name = canvas_body(canvas, ALIGN_CENTRE);
    name.upright = true;
    name.keeps_end = true;
    name.max_width = frame.height;
    draw_text(canvas->list, (Point){frame.x - widest - px(canvas, NAME_GAP), rect_middle(frame).y},
              name, viewport->plot->names[1]);
}

static void flat_axes_draw(const Canvas *canvas, const Viewport *viewport)
{
    Colour paper = colour_mix(canvas->theme->background, canvas->theme->pane, 0.5F);
    draw_rect(canvas->list, rect_inset(viewport->frame, -fmaxf(1, roundf(canvas->scale))), 0,
              canvas->theme->grid);
    draw_rect(canvas->list, viewport->frame, 0, paper);
    if (viewport->labelled)
        draw_across(canvas, viewport);
    if (viewport->labelled && viewport->plot->axes == 2)
        draw_upwards(canvas, viewport);
}

void axes_draw(const Canvas *canvas, const Viewport *viewport)
{
    if (viewport->plot->axes == VIEW_AXES) {
        draw_clip(canvas->list, viewport->frame);
        axes_3d_draw(canvas, viewport);
    } else {
        flat_axes_draw(canvas, viewport);
        draw_clip(canvas->list, viewport->frame);
    }
}
