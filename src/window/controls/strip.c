#include "window/controls/controls.h"

#include "window/actions.h"
#include "window/controls/menu.h"
#include "window/controls/widgets.h"
#include "window/navigation.h"
#include "window/paint/painting.h"

#include <math.h>

enum { SIDE = 14, GAP = 8, MARGIN = 9, SIGN = 26, PADDING = 12, TAB_PADDING = 13 };

static TextStyle strong_text(const Canvas *canvas)
{
    TextStyle style = widget_text(canvas, ALIGN_CENTRE);
    style.bold = true;
    return style;
}

static float tab_width(const Canvas *canvas, PageId page)
{
    return roundf(font_width(pages[page].title, strong_text(canvas)) + px(canvas, 2 * TAB_PADDING));
}

static void draw_sign(const Canvas *canvas, App *app, Rect rect, Action action, int direction)
{
    widget_hotspot(canvas, app, (Hotspot){.rect = rect, .action = action, .argument = direction});
    widget_label(canvas, rect, direction > 0 ? "+" : "−");
}

// These take their room off the left of `row`. A canvas without a list only measures.

// A number between a minus and a plus. `argument` is the plus's, and the minus has its negative.
static void add_stepper(const Canvas *canvas, App *app, Rect *row, const char *name,
                        ShortText value, Action action, int argument)
{
    TextStyle note = canvas_note(canvas, ALIGN_LEFT);
    Rect rect = rect_cut_left(row, roundf(font_width(name, note) +
                                          font_width(value.text, strong_text(canvas)) +
                                          px(canvas, PADDING + 2 * SIGN + GAP)));
    rect_cut_left(row, px(canvas, GAP));
    if (!canvas->list)
        return;
    widget_plate(canvas, rect, false);
    rect = rect_inset(rect, px(canvas, 3));
    rect_cut_left(&rect, px(canvas, PADDING - 3));
    Rect label = rect_cut_left(&rect, font_width(name, note) + px(canvas, 3));
    draw_text(canvas->list, rect_anchor(label, ALIGN_LEFT), note, name);
    draw_sign(canvas, app, rect_cut_left(&rect, px(canvas, SIGN)), action, -argument);
    draw_sign(canvas, app, rect_cut_right(&rect, px(canvas, SIGN)), action, argument);
    draw_text(canvas->list, rect_anchor(rect, ALIGN_CENTRE), strong_text(canvas), value.text);
}

static void add_settings(const Canvas *canvas, App *app, Rect *row, const Method *method)
{
    const Analysis *shown = app_scene(app)->analysis;
    bool known = shown->recipe.method == method && !painting_is_blank(app);
    if (navigation_uses(app) & USES_K)
        add_stepper(canvas, app, row, "k", text_count(navigation_k(app)), act_change_k, 1);
    for (int i = 0; i < (int)G_N_ELEMENTS(method->settings) && method->settings[i].name; i++)
        add_stepper(canvas, app, row, method->settings[i].name,
                    known ? text_number(method->settings[i].value(analysis_own_fit(shown)), 3)
                          : (ShortText){"…"},
                    act_step_setting, i + 1);
}

static void add_controls(const Canvas *canvas, App *app, Rect *row, bool labelled)
{
    static const Button find = {.key = "", .label = "Find clusters", .action = act_find_clusters};
    g_auto(Recipe) recipe = navigation_recipe(app);
    for (MenuId menu = 0; menu < MENU_VIEW; menu++) {
        if ((recipe.method->uses & menus[menu].needs) != menus[menu].needs)
            continue;
        Rect rect = rect_cut_left(row, menu_button_width(canvas, app, menu, labelled));
        rect_cut_left(row, px(canvas, GAP));
        if (canvas->list)
            menu_button(canvas, app, menu, labelled, rect);
        if (menu == MENU_METHOD)
            add_settings(canvas, app, row, recipe.method);
    }
    Rect rect = rect_cut_left(row, widget_button_width(canvas, &find));
    if (canvas->list)
        widget_button(canvas, app, &find, rect);
}

static float strip_width(Canvas canvas, App *app, bool labelled)
{
    Rect row = {.width = G_MAXINT16};
    canvas.list = NULL;
    add_controls(&canvas, app, &row, labelled);
    for (PageId page = 0; page < PAGE_COUNT; page++)
        row.x += tab_width(&canvas, page);
    return row.x + px(&canvas, 2 * SIDE + GAP);
}

// `row` has the height of the buttons, and `foot` is where the strip ends.
static void draw_tabs(const Canvas *canvas, App *app, Rect row, float foot)
{
    for (int page = PAGE_COUNT; page-- > 0;) {
        Rect tab = rect_cut_right(&row, tab_width(canvas, (PageId)page));
        widget_hotspot(canvas, app,
                       (Hotspot){.rect = tab, .action = act_show_page, .argument = page});
        TextStyle style = strong_text(canvas);
        style.bold = navigation_page(app) == (PageId)page;
        style.colour = style.bold ? style.colour : canvas->theme->muted;
        draw_text(canvas->list, rect_anchor(tab, ALIGN_CENTRE), style, pages[page].title);
        Rect mark = {tab.x + px(canvas, TAB_PADDING - 2), foot - roundf(px(canvas, 3)),
                     tab.width - px(canvas, 2 * TAB_PADDING - 4), roundf(px(canvas, 3))};
        if (style.bold)
            draw_rect(canvas->list, mark, mark.height / 2, theme_cluster(canvas->theme, 0));
    }
}

// It drops the menus' labels if it must, and then shrinks until it fits.
void strip_draw(const Canvas *window_canvas, App *app, Rect area)
{
    Canvas canvas = *window_canvas;
    bool labelled = strip_width(canvas, app, true) <= area.width;
    canvas.scale *= fminf(1, area.width / strip_width(canvas, app, labelled));
    widget_band(&canvas, app, area);
    Rect row = rect_inset(area, roundf(px(window_canvas, MARGIN)));
    rect_cut_left(&row, px(&canvas, SIDE) - row.x);
    add_controls(&canvas, app, &row, labelled);
    draw_tabs(&canvas, app, row, area.y + area.height);
}
