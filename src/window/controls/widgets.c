#include "window/controls/widgets.h"

#include "window/actions.h"

#include <math.h>

enum { DIALOG_PADDING = 26, DIALOG_ROOM = 70, CORNER = 6 };
enum { BUTTON_PADDING = 12, KEY_GAP = 6, CHOICE_GAP = 8 };

void widget_card(const Canvas *canvas, App *app, Rect card)
{
    canvas_card(canvas, card);
    Hotspot layers[] = {{.rect = canvas_bounds(canvas), .action = act_escape}, {.rect = card}};
    g_array_append_vals(app->hotspots, layers, G_N_ELEMENTS(layers));
}

Rect widget_dialog(const Canvas *canvas, App *app, float width, float height)
{
    Rect bounds = canvas_bounds(canvas);
    width = px(canvas, width + 2 * DIALOG_PADDING);
    height = px(canvas, height + 2 * DIALOG_PADDING);
    Rect card = {(bounds.width - width) / 2, (bounds.height - height) / 2, width, height};
    draw_rect(canvas->list, bounds, 0, (Colour){10, 12, 18, 90});
    widget_card(canvas, app, card);
    return rect_inset(card, px(canvas, DIALOG_PADDING));
}

Canvas widget_dialog_canvas(const Canvas *canvas, float width, float height)
{
    Rect bounds = canvas_bounds(canvas);
    Canvas shrunk = *canvas;
    shrunk.scale = fminf(canvas->scale, fminf(bounds.width / (width + DIALOG_ROOM),
                                              bounds.height / (height + DIALOG_ROOM)));
    return shrunk;
}

void widget_band(const Canvas *canvas, App *app, Rect area)
{
    draw_rect(canvas->list, area, 0, canvas->theme->pane);
    canvas_rule(canvas, (Point){area.x, area.y + area.height - canvas->scale / 2}, area.width,
                canvas->theme->grid);
    g_array_append_vals(app->hotspots, &(Hotspot){.rect = area}, 1);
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

TextStyle widget_text(const Canvas *canvas, Align align)
{
    TextStyle style = canvas_note(canvas, align);
    style.colour = canvas->theme->ink;
    return style;
}

void widget_label(const Canvas *canvas, Rect rect, const char *text)
{
    draw_text(canvas->list, rect_anchor(rect, ALIGN_CENTRE), widget_text(canvas, ALIGN_CENTRE),
              text);
}

void widget_name(const Canvas *canvas, Rect line, Colour colour, const char *name)
{
    TextStyle style = widget_text(canvas, ALIGN_LEFT);
    style.colour = colour;
    style.keeps_end = true;
    canvas_text(canvas, line, style, name);
}

void widget_hotspot(const Canvas *canvas, App *app, Hotspot hotspot)
{
    g_array_append_val(app->hotspots, hotspot);
    if (app->grip == GRIP_NONE && isfinite(app->pointer_time) &&
        rect_contains(hotspot.rect, app->pointer))
        draw_rect(canvas->list, hotspot.rect, px(canvas, CORNER),
                  colour_fade(canvas->theme->ink, 0.09F));
}

static TextStyle key_style(const Canvas *canvas)
{
    TextStyle style = canvas_strong(canvas, ALIGN_LEFT);
    style.size = px(canvas, TEXT_SMALL);
    return style;
}

static float key_width(const Canvas *canvas, const Button *button)
{
    return font_width(button->key, key_style(canvas)) +
           (*button->key && *button->label ? px(canvas, KEY_GAP) : 0);
}

float widget_button_width(const Canvas *canvas, const Button *button)
{
    return roundf(key_width(canvas, button) +
                  font_width(button->label, canvas_note(canvas, ALIGN_LEFT)) +
                  px(canvas, 2 * BUTTON_PADDING));
}

void widget_button(const Canvas *canvas, App *app, const Button *button, Rect rect)
{
    widget_plate(canvas, rect, false);
    widget_hotspot(canvas, app,
                   (Hotspot){.rect = rect, .action = button->action, .argument = button->argument});
    rect_cut_left(&rect, px(canvas, BUTTON_PADDING));
    draw_text(canvas->list, rect_anchor(rect, ALIGN_LEFT), key_style(canvas), button->key);
    rect_cut_left(&rect, key_width(canvas, button));
    canvas_text(canvas, rect, widget_text(canvas, ALIGN_LEFT), button->label);
}

Rect widget_choices(const Canvas *canvas, App *app, const Button *buttons, size_t count, Rect row)
{
    for (size_t i = count; i-- > 0;) {
        Rect rect = rect_cut_right(&row, widget_button_width(canvas, &buttons[i]));
        widget_button(canvas, app, &buttons[i], rect);
        rect_cut_right(&row, px(canvas, CHOICE_GAP));
    }
    return row;
}
