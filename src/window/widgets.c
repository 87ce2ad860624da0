#include "window/widgets.h"

#include "window/actions.h"

#include <math.h>

enum { DIALOG_PADDING = 26, BUTTON_PADDING = 9, KEY_GAP = 6, CHOICE_GAP = 10 };

Rect widget_dialog(const Canvas *canvas, App *app, float width, float height)
{
    Rect bounds = canvas_bounds(canvas);
    width = px(canvas, width + 2 * DIALOG_PADDING);
    height = px(canvas, height + 2 * DIALOG_PADDING);
    Rect card = {(bounds.width - width) / 2, (bounds.height - height) / 2, width, height};
    draw_rect(canvas->list, bounds, 0, (Colour){10, 12, 18, 90});
    canvas_card(canvas, card);

    Hotspot layers[] = {{.rect = bounds, .action = act_escape}, {.rect = card}};
    g_array_append_vals(app->hotspots, layers, G_N_ELEMENTS(layers));
    return rect_inset(card, px(canvas, DIALOG_PADDING));
}

void widget_hotspot(const Canvas *canvas, App *app, Hotspot hotspot)
{
    g_array_append_val(app->hotspots, hotspot);
    if (app->grip == GRIP_NONE && isfinite(app->pointer_time) &&
        rect_contains(hotspot.rect, app->pointer))
        draw_rect(canvas->list, hotspot.rect, px(canvas, 6),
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

void widget_button(const Canvas *canvas, App *app, const Button *button, Rect *row)
{
    Rect rect = rect_cut_left(row, widget_button_width(canvas, button));
    if (button->action)
        widget_hotspot(
            canvas, app,
            (Hotspot){.rect = rect, .action = button->action, .argument = button->argument});
    rect_cut_left(&rect, px(canvas, BUTTON_PADDING));
    draw_text(canvas->list, rect_anchor(rect, ALIGN_LEFT), key_style(canvas), button->key);
    rect_cut_left(&rect, key_width(canvas, button));
    draw_text(canvas->list, rect_anchor(rect, ALIGN_LEFT), canvas_note(canvas, ALIGN_LEFT),
              button->label);
}

void widget_choices(const Canvas *canvas, App *app, const Button *buttons, size_t count, Rect row)
{
    for (size_t i = count; i-- > 0;) {
        Rect rect = rect_cut_right(&row, widget_button_width(canvas, &buttons[i]));
        draw_rect(canvas->list, rect, px(canvas, 6), canvas->theme->grid);
        draw_rect(canvas->list, rect_inset(rect, px(canvas, 1)), px(canvas, 5),
                  canvas->theme->pane);
        widget_button(canvas, app, &buttons[i], &rect);
        rect_cut_right(&row, px(canvas, CHOICE_GAP));
    }
}

GStrv widget_wrap(const char *text, TextStyle style, float width, size_t most)
{
    g_autofree char *printable = text_printable(text);
    g_auto(GStrv) words = g_strsplit(printable, " ", -1);
    GStrv lines = g_new0(char *, most + 1);
    size_t count = 0;
    for (char **word = words; *word; word++) {
        g_autofree char *longer =
            count > 0 ? g_strconcat(lines[count - 1], " ", *word, NULL) : NULL;
        if (longer && (count == most || font_width(longer, style) <= width)) {
            g_free(lines[count - 1]);
            lines[count - 1] = g_steal_pointer(&longer);
        } else {
            lines[count++] = g_strdup(*word);
        }
    }
    return lines;
}
