#include "window/controls/widgets.h"

#include "window/actions.h"

enum { DIALOG_PADDING = 26, DIALOG_ROOM = 70, CORNER = 6 };
enum { BUTTON_PADDING = 12, WORD_GAP = 7, CHEVRON = 18, WIDEST_VALUE = 170 };

void widget_card(const Canvas *canvas, App *app, Rect card)
{
    canvas_card(canvas, card);
    widget_hotspot(app, canvas_bounds(canvas), act_escape, 0);
    widget_hotspot(app, card, NULL, 0);
}

Rect widget_dialog(Canvas *canvas, App *app, float width, float height)
{
    Rect bounds = canvas_bounds(canvas);
    canvas->scale = fminf(canvas->scale, fminf(bounds.width / (width + DIALOG_ROOM),
                                               bounds.height / (height + DIALOG_ROOM)));
    width = px(canvas, width + 2 * DIALOG_PADDING);
    height = px(canvas, height + 2 * DIALOG_PADDING);
    Rect card = {(bounds.width - width) / 2, (bounds.height - height) / 2, width, height};
    draw_rect(canvas->list, bounds, 0, (Colour){10, 12, 18, 90});
    widget_card(canvas, app, card);
    return rect_inset(card, px(canvas, DIALOG_PADDING));
}

void widget_band(const Canvas *canvas, App *app, Rect area)
{
    draw_rect(canvas->list, area, 0, canvas->theme->pane);
    canvas_rule(canvas, (Point){area.x, area.y + area.height - canvas->scale / 2}, area.width,
                canvas->theme->grid);
    widget_hotspot(app, area, NULL, 0);
}

void widget_plate(const Canvas *canvas, Rect rect, bool active)
{
    const Theme *theme = canvas->theme;
    rect = (Rect){roundf(rect.x), roundf(rect.y), roundf(rect.width), roundf(rect.height)};
    draw_rect(canvas->list, rect, px(canvas, CORNER),
              active ? theme_cluster(theme, 0) : theme->grid);
    draw_rect(canvas->list, rect_inset(rect, fmaxf(roundf(canvas->scale), 1)),
              px(canvas, CORNER - 1), theme->background);
}

void widget_select(const Canvas *canvas, Rect rect)
{
    draw_rect(canvas->list, rect, px(canvas, CORNER),
              colour_fade(theme_cluster(canvas->theme, 0), 0.14F));
}

void widget_tick(const Canvas *canvas, Point at)
{
    float width = px(canvas, 10);
    Colour colour = theme_cluster(canvas->theme, 0);
    Point foot = {at.x - 0.15F * width, at.y + 0.4F * width};
    float stroke = px(canvas, 1.9F);
    draw_line(canvas->list, (Point){at.x - width / 2, at.y}, foot, stroke, colour);
    draw_line(canvas->list, foot, (Point){at.x + width / 2, at.y - 0.4F * width}, stroke, colour);
}

TextStyle widget_text(const Canvas *canvas, Align align, bool bold)
{
    TextStyle style = canvas_note(canvas, align);
    style.colour = canvas->theme->ink;
    style.bold = bold;
    style.keeps_end = true;
    return style;
}

void widget_hotspot(App *app, Rect rect, Action action, int argument)
{
    g_array_append_val(app->hotspots, ((Hotspot){rect, action, argument}));
}

Hotspot widget_under_pointer(const App *app)
{
    for (guint i = app->hotspots->len; i-- > 0;)
        if (rect_contains(g_array_index(app->hotspots, Hotspot, i).rect, app->pointer))
            return g_array_index(app->hotspots, Hotspot, i);
    return (Hotspot){0};
}

void widget_tint(const Canvas *canvas, const App *app)
{
    Hotspot hotspot = widget_under_pointer(app);
    bool outside_card = hotspot.rect.width == canvas_bounds(canvas).width;
    if (hotspot.action && !outside_card && app->grip == GRIP_NONE && isfinite(app->pointer_time))
        draw_rect(canvas->list, hotspot.rect, px(canvas, CORNER),
                  colour_fade(canvas->theme->ink, 0.09F));
}

// Writes the button's words from the left of `rect`, or without a list only measures them. Returns
// their width.
static float write_button(const Canvas *canvas, Button button, Rect rect)
{
    TextStyle strong = widget_text(canvas, ALIGN_LEFT, true);
    strong.max_width = px(canvas, WIDEST_VALUE);
    TextStyle plain =
        button.value ? canvas_note(canvas, ALIGN_LEFT) : widget_text(canvas, ALIGN_LEFT, false);
    const char *const words[] = {button.key, button.label, button.value};
    Point at = rect_anchor(rect, ALIGN_LEFT);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (!words[i])
            continue;
        plain.max_width = rect.x + rect.width - at.x;
        TextStyle style = words[i] == button.label ? plain : strong;
        if (canvas->list)
            draw_text(canvas->list, at, style, words[i]);
        at.x += font_width(words[i], style) + px(canvas, WORD_GAP);
    }
    return at.x - px(canvas, WORD_GAP) - rect.x;
}

void widget_button(const Canvas *canvas, App *app, Button button, Rect rect)
{
    widget_plate(canvas, rect, button.active);
    widget_hotspot(app, rect, button.action, button.argument);
    rect_cut_left(&rect, px(canvas, BUTTON_PADDING));
    write_button(canvas, button, rect);
    float size = px(canvas, 4);
    Point tip = rect_middle(rect_cut_right(&rect, px(canvas, CHEVRON + BUTTON_PADDING)));
    tip.y += size / 2;
    for (int side = -1; button.value && side <= 1; side += 2)
        draw_line(canvas->list, (Point){tip.x + (float)side * size, tip.y - size}, tip,
                  px(canvas, 1.5F), canvas->theme->muted);
}

Rect widget_add(const Canvas *canvas, App *app, Button button, Rect *row, Align side)
{
    Canvas measuring = {.theme = canvas->theme, .scale = canvas->scale};
    float width = write_button(&measuring, button, (Rect){.width = G_MAXINT16}) +
                  px(canvas, 2 * BUTTON_PADDING + (button.value ? CHEVRON : 0));
    Rect (*cut)(Rect *, float) = side == ALIGN_LEFT ? rect_cut_left : rect_cut_right;
    Rect rect = cut(row, roundf(width));
    cut(row, px(canvas, WIDGET_GAP));
    if (canvas->list)
        widget_button(canvas, app, button, rect);
    return rect;
}

void widget_choices(const Canvas *canvas, App *app, const Button *buttons, Rect *row)
{
    const Button *button = buttons;
    while (button->label)
        button++;
    while (button > buttons)
        widget_add(canvas, app, *--button, row, ALIGN_RIGHT);
}
