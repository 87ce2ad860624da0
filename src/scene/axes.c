// The axes of a flat plot or a strip. They stay where they are, and their ticks follow the zoom.
#include "scene/axes.h"

#include "scene/box.h"

#include <math.h>

enum {
    TICK_GAP = 9,
    TICK_ROW = 16,
    NAME_ROW = 42,
    WIDEST_TICK = 54,
    NAME_GAP = 28,
    TICK_SPACING = 56
};

static Range visible_range(const Lens *lens, size_t axis)
{
    Rect frame = lens->frame;
    Point corners[] = {{frame.x, frame.y + frame.height}, {frame.x + frame.width, frame.y}};
    double views[2][VIEW_AXES];
    for (size_t i = 0; i < 2; i++)
        plot_spot_to_view(lens->plot, lens_unproject(lens, corners[i], (Spot){0}), views[i]);
    return (Range){views[0][axis], views[1][axis]};
}

static void draw_across(const Stage *stage, const Lens *lens)
{
    Rect frame = lens->frame;
    float bottom = frame.y + frame.height;
    TextStyle style = stage_note(stage, ALIGN_CENTRE);
    Range range = visible_range(lens, 0);
    Ticks ticks = ticks_within(range, frame.width / px(stage, TICK_SPACING));
    float widest = font_width(ticks_label(ticks, ticks.count - 1).text, style) + px(stage, 24);
    ticks = ticks_within(range, frame.width / fmaxf(widest, px(stage, TICK_SPACING)));

    float hair = fmaxf(1, roundf(stage->scale));
    for (int i = 0; i < ticks.count; i++) {
        float x = floorf(frame.x + frame.width * range_part(range, ticks_value(ticks, i)));
        draw_rect(stage->list, (Rect){x, frame.y, hair, frame.height}, 0, stage->theme->grid);
        draw_text(stage->list, (Point){x, bottom + px(stage, TICK_ROW)}, style,
                  ticks_label(ticks, i).text);
    }
    TextStyle name = stage_body(stage, ALIGN_CENTRE);
    name.keeps_end = true;
    name.max_width = frame.width;
    draw_text(stage->list, (Point){rect_middle(frame).x, bottom + px(stage, NAME_ROW)}, name,
              lens->plot->names[0]);
}

static void draw_upwards(const Stage *stage, const Lens *lens)
{
    Rect frame = lens->frame;
    Range range = visible_range(lens, 1);
    Ticks ticks = ticks_within(range, frame.height / px(stage, 0.8F * TICK_SPACING));
    float widest = 0;
    for (int i = 0; i < ticks.count; i++) {
        float y = frame.y + frame.height * (1 - range_part(range, ticks_value(ticks, i)));
        ShortText label = ticks_label(ticks, i);
        TextStyle style = stage_note(stage, ALIGN_RIGHT);
        // A long number is set smaller, since cutting it would lose the digits that differ.
        style.size *= fminf(1, px(stage, WIDEST_TICK) / font_width(label.text, style));
        widest = fmaxf(widest, font_width(label.text, style));
        stage_rule(stage, (Point){frame.x, y}, frame.width, stage->theme->grid);
        draw_text(stage->list, (Point){frame.x - px(stage, TICK_GAP), y}, style, label.text);
    }
    TextStyle name = stage_body(stage, ALIGN_CENTRE);
    name.upright = true;
    name.keeps_end = true;
    name.max_width = frame.height;
    draw_text(stage->list, (Point){frame.x - widest - px(stage, NAME_GAP), rect_middle(frame).y},
              name, lens->plot->names[1]);
}

static void flat_axes_draw(const Stage *stage, const Lens *lens)
{
    Colour paper = colour_mix(stage->theme->background, stage->theme->pane, 0.5F);
    draw_rect(stage->list, rect_inset(lens->frame, -fmaxf(1, roundf(stage->scale))), 0,
              stage->theme->grid);
    draw_rect(stage->list, lens->frame, 0, paper);
    if (lens->labelled)
        draw_across(stage, lens);
    if (lens->labelled && lens->plot->axes == 2)
        draw_upwards(stage, lens);
}

void axes_draw(const Stage *stage, const Lens *lens)
{
    if (lens->plot->axes == VIEW_AXES) {
        draw_clip(stage->list, lens->frame);
        box_axes_draw(stage, lens);
    } else {
        flat_axes_draw(stage, lens);
        draw_clip(stage->list, lens->frame);
    }
}
