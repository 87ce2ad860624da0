#include "scene/stage.h"

#include <math.h>

float stage_scale(float width, float height)
{
    static const float legible = 0.7F; // small text is then 9 pixels
    float fit = fminf(width / 1280, height / 720);
    return fmaxf(fit, fminf(legible, 2 * legible * fit));
}

Stage stage_begin(DrawList *list, int width, int height, ThemeKind theme)
{
    Stage stage = {list, theme_get(theme), stage_scale((float)width, (float)height)};
    draw_list_begin(list, width, height, stage.theme->background);
    return stage;
}

TextStyle stage_note(const Stage *stage, Align align)
{
    return (TextStyle){
        .size = px(stage, TEXT_SMALL), .colour = stage->theme->muted, .align = align};
}

TextStyle stage_body(const Stage *stage, Align align)
{
    return (TextStyle){.size = px(stage, TEXT_BODY), .colour = stage->theme->ink, .align = align};
}

TextStyle stage_strong(const Stage *stage, Align align)
{
    TextStyle style = stage_body(stage, align);
    style.bold = true;
    return style;
}

void stage_rule(const Stage *stage, Point left, float width, Colour colour)
{
    float thickness = fmaxf(1, roundf(stage->scale));
    draw_rect(stage->list, (Rect){left.x, roundf(left.y - thickness / 2), width, thickness}, 0,
              colour);
}

void stage_dashes(const Stage *stage, Point from, Point to, float width, Colour colour)
{
    enum { MOST_DASHES = 400 };
    int dashes = (int)fminf(ceilf(point_distance(from, to) / (5.5F * width)), MOST_DASHES);
    for (int i = 0; i < dashes; i++)
        draw_line(stage->list, point_mix(from, to, (float)i / (float)dashes),
                  point_mix(from, to, ((float)i + 0.5F) / (float)dashes), width, colour);
}

Rect rect_cut_top(Rect *rect, float height)
{
    rect->y += height;
    rect->height -= height;
    return (Rect){rect->x, rect->y - height, rect->width, height};
}

Rect rect_cut_bottom(Rect *rect, float height)
{
    rect->height -= height;
    return (Rect){rect->x, rect->y + rect->height, rect->width, height};
}

Rect rect_cut_left(Rect *rect, float width)
{
    rect->x += width;
    rect->width -= width;
    return (Rect){rect->x - width, rect->y, width, rect->height};
}

Rect rect_cut_right(Rect *rect, float width)
{
    rect->width -= width;
    return (Rect){rect->x + rect->width, rect->y, width, rect->height};
}

Point rect_anchor(Rect rect, Align align)
{
    static const float across[] = {[ALIGN_LEFT] = 0, [ALIGN_CENTRE] = 0.5F, [ALIGN_RIGHT] = 1};
    return (Point){rect.x + across[align] * rect.width, roundf(rect.y + rect.height / 2)};
}

float point_distance(Point a, Point b)
{
    return hypotf(a.x - b.x, a.y - b.y);
}

float ease(float value, float from, float to)
{
    float part = CLAMP((value - from) / (to - from), 0, 1);
    return part * part * (3 - 2 * part);
}
