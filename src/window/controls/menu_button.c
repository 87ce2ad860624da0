#include "window/actions.h"
#include "window/controls/menu.h"
#include "window/controls/widgets.h"
#include "window/navigation.h"

#include <math.h>

enum { BUTTON_PADDING = 12, WORD_GAP = 8, CHEVRON = 18, WIDEST_VALUE = 170 };

static TextStyle value_style(const Canvas *canvas)
{
    TextStyle style = widget_text(canvas, ALIGN_LEFT);
    style.bold = true;
    style.keeps_end = true;
    style.max_width = px(canvas, WIDEST_VALUE);
    return style;
}

static const char *menu_value(const App *app, MenuId menu, ShortText *room)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    return menus[menu].value ? menus[menu].value(app, &recipe, room) : NULL;
}

static float label_width(const Canvas *canvas, MenuId menu)
{
    return font_width(menus[menu].label, canvas_note(canvas, ALIGN_LEFT));
}

float menu_button_width(const Canvas *canvas, const App *app, MenuId menu, bool labelled)
{
    ShortText room;
    const char *value = menu_value(app, menu, &room);
    float width = !value ? label_width(canvas, menu) + px(canvas, 4)
                         : font_width(value, value_style(canvas)) + px(canvas, CHEVRON);
    if (value && labelled)
        width += label_width(canvas, menu) + px(canvas, WORD_GAP);
    return roundf(width + px(canvas, 2 * BUTTON_PADDING));
}

static void draw_chevron(const Canvas *canvas, Point at)
{
    float size = px(canvas, 4);
    Point tip = {at.x, at.y + size / 2};
    for (int side = -1; side <= 1; side += 2)
        draw_line(canvas->list, (Point){at.x + (float)side * size, at.y - size / 2}, tip,
                  px(canvas, 1.5F), canvas->theme->muted);
}

void menu_button(const Canvas *canvas, App *app, MenuId menu, bool labelled, Rect rect)
{
    app->menu.buttons[menu] = rect;
    widget_plate(canvas, rect, app->overlay == OVERLAY_MENU && app->menu.open == menu);
    widget_hotspot(canvas, app, (Hotspot){.rect = rect, .action = act_menu, .argument = (int)menu});
    ShortText room;
    const char *value = menu_value(app, menu, &room);
    if (!value) {
        widget_label(canvas, rect, menus[menu].label);
        return;
    }
    rect_cut_left(&rect, px(canvas, BUTTON_PADDING));
    if (labelled) {
        Rect label = rect_cut_left(&rect, label_width(canvas, menu) + px(canvas, WORD_GAP));
        draw_text(canvas->list, rect_anchor(label, ALIGN_LEFT), canvas_note(canvas, ALIGN_LEFT),
                  menus[menu].label);
    }
    draw_text(canvas->list, rect_anchor(rect, ALIGN_LEFT), value_style(canvas), value);
    draw_chevron(canvas, rect_middle(rect_cut_right(&rect, px(canvas, CHEVRON + BUTTON_PADDING))));
}
