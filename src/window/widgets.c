#include "window/widgets.h"

#include "window/actions.h"

#include <math.h>

enum { CORNER = 9, DIALOG_PADDING = 26, BUTTON_PADDING = 9, KEY_GAP = 6, CHOICE_GAP = 10 };

void widget_card(const Stage *stage, Rect rect)
{
    rect = (Rect){roundf(rect.x), roundf(rect.y), roundf(rect.width), roundf(rect.height)};
    float hair = fmaxf(1, roundf(stage->scale));
    for (int spread = 2; spread <= 6; spread += 2) {
        Rect shadow = rect_inset(rect, -px(stage, (float)spread));
        shadow.y += px(stage, 2);
        draw_rect(stage->list, shadow, px(stage, (float)(CORNER + spread)), (Colour){0, 0, 0, 7});
    }
    draw_rect(stage->list, rect, px(stage, CORNER), stage->theme->grid);
    draw_rect(stage->list, rect_inset(rect, hair), px(stage, CORNER) - hair,
              stage->theme->background);
}

Rect widget_dialog(const Stage *stage, App *app, float width, float height)
{
    Rect bounds = stage_bounds(stage);
    width = px(stage, width + 2 * DIALOG_PADDING);
    height = px(stage, height + 2 * DIALOG_PADDING);
    Rect card = {(bounds.width - width) / 2, (bounds.height - height) / 2, width, height};
    draw_rect(stage->list, bounds, 0, (Colour){10, 12, 18, 90});
    widget_card(stage, card);

    Hotspot layers[] = {{bounds, act_escape, 0}, {card, NULL, 0}};
    g_array_append_vals(app->hotspots, layers, G_N_ELEMENTS(layers));
    return rect_inset(card, px(stage, DIALOG_PADDING));
}

void widget_hotspot(const Stage *stage, App *app, Hotspot hotspot)
{
    g_array_append_val(app->hotspots, hotspot);
    if (app->grip == GRIP_NONE && isfinite(app->pointer_time) &&
        rect_contains(hotspot.rect, app->pointer))
        draw_rect(stage->list, hotspot.rect, px(stage, 6), colour_fade(stage->theme->ink, 0.09F));
}

static TextStyle key_style(const Stage *stage)
{
    TextStyle style = stage_strong(stage, ALIGN_LEFT);
    style.size = px(stage, TEXT_SMALL);
    return style;
}

static float key_width(const Stage *stage, const Button *button)
{
    return font_width(button->key, key_style(stage)) +
           (*button->key && *button->label ? px(stage, KEY_GAP) : 0);
}

float widget_button_width(const Stage *stage, const Button *button)
{
    return roundf(key_width(stage, button) +
                  font_width(button->label, stage_note(stage, ALIGN_LEFT)) +
                  px(stage, 2 * BUTTON_PADDING));
}

void widget_button(const Stage *stage, App *app, const Button *button, Rect *row)
{
    Rect rect = rect_cut_left(row, widget_button_width(stage, button));
    if (button->action)
        widget_hotspot(stage, app, (Hotspot){rect, button->action, button->argument});
    rect_cut_left(&rect, px(stage, BUTTON_PADDING));
    draw_text(stage->list, rect_anchor(rect, ALIGN_LEFT), key_style(stage), button->key);
    rect_cut_left(&rect, key_width(stage, button));
    draw_text(stage->list, rect_anchor(rect, ALIGN_LEFT), stage_note(stage, ALIGN_LEFT),
              button->label);
}

void widget_choices(const Stage *stage, App *app, const Button *buttons, size_t count, Rect row)
{
    for (size_t i = count; i-- > 0;) {
        Rect rect = rect_cut_right(&row, widget_button_width(stage, &buttons[i]));
        draw_rect(stage->list, rect, px(stage, 6), stage->theme->grid);
        draw_rect(stage->list, rect_inset(rect, px(stage, 1)), px(stage, 5), stage->theme->pane);
        widget_button(stage, app, &buttons[i], &rect);
        rect_cut_right(&row, px(stage, CHOICE_GAP));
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
