#include "window/controls/controls.h"

#include "window/actions.h"
#include "window/controls/menu.h"
#include "window/controls/widgets.h"
#include "window/navigation.h"
#include "window/paint/painting.h"

enum { SIDE = 14, MARGIN = 9, SIGN = 26, PADDING = 12, TAB_PADDING = 13 };

static float tab_width(const Canvas *canvas, PageId page)
{
    return roundf(font_width(pages[page].title, widget_text(canvas, ALIGN_CENTRE, true)) +
                  px(canvas, 2 * TAB_PADDING));
}

static void draw_sign(const Canvas *canvas, App *app, Rect rect, Action action, int direction)
{
    widget_hotspot(app, rect, action, direction);
    canvas_text(canvas, rect, widget_text(canvas, ALIGN_CENTRE, false), direction > 0 ? "+" : "−");
}

// These take their room off the left of `row`. A canvas without a list only measures.

// A number between a minus and a plus. `argument` is the plus's, and the minus has its negative.
static void add_stepper(const Canvas *canvas, App *app, Rect *row, const char *name,
                        ShortText value, Action action, int argument)
{
    TextStyle note = canvas_note(canvas, ALIGN_LEFT);
    TextStyle strong = widget_text(canvas, ALIGN_CENTRE, true);
    Rect rect = rect_cut_left(row, roundf(font_width(name, note) + font_width(value.text, strong) +
                                          px(canvas, PADDING + 2 * SIGN + WIDGET_GAP)));
    rect_cut_left(row, px(canvas, WIDGET_GAP));
    if (!canvas->list)
        return;
    widget_plate(canvas, rect, false);
    rect = rect_inset(rect, px(canvas, 3));
    rect_cut_left(&rect, px(canvas, PADDING - 3));
    canvas_text(canvas, rect_cut_left(&rect, font_width(name, note) + px(canvas, 3)), note, name);
    draw_sign(canvas, app, rect_cut_left(&rect, px(canvas, SIGN)), action, -argument);
    draw_sign(canvas, app, rect_cut_right(&rect, px(canvas, SIGN)), action, argument);
    draw_text(canvas->list, rect_anchor(rect, ALIGN_CENTRE), strong, value.text);
}

static void add_controls(const Canvas *canvas, App *app, Rect *row, bool labelled)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    const Method *method = recipe.method;
    const Analysis *shown = app_scene(app)->analysis;
    bool known = shown->recipe.method == method && !painting_is_blank(app);
    menu_add_button(canvas, app, MENU_DATA, labelled, row);
    menu_add_button(canvas, app, MENU_METHOD, labelled, row);
    if (navigation_uses(app) & USES_K)
        add_stepper(canvas, app, row, "k", text_count(recipe.options.k), act_change_k, 1);
    for (int i = 0; i < (int)G_N_ELEMENTS(method->settings) && method->settings[i].name; i++)
        add_stepper(canvas, app, row, method->settings[i].name,
                    known ? text_number(method->settings[i].value(analysis_own_fit(shown)), 3)
                          : (ShortText){"…"},
                    act_step_setting, i + 1);
    if (method->uses & USES_START)
        menu_add_button(canvas, app, MENU_START, labelled, row);
    if (method->uses & USES_LINKAGE)
        menu_add_button(canvas, app, MENU_LINKAGE, labelled, row);
    menu_add_button(canvas, app, MENU_SCALE, labelled, row);
    widget_add(canvas, app, (Button){.label = "Find clusters", .action = act_find_clusters}, row,
               ALIGN_LEFT);
}

static float strip_width(Canvas canvas, App *app, bool labelled)
{
    Rect row = {.width = G_MAXINT16};
    canvas.list = NULL;
    add_controls(&canvas, app, &row, labelled);
    for (PageId page = 0; page < PAGE_COUNT; page++)
        row.x += tab_width(&canvas, page);
    return row.x + px(&canvas, 2 * SIDE);
}

// `row` has the height of the buttons, and `foot` is where the strip ends.
static void draw_tabs(const Canvas *canvas, App *app, Rect row, float foot)
{
    for (int page = PAGE_COUNT; page-- > 0;) {
        Rect tab = rect_cut_right(&row, tab_width(canvas, (PageId)page));
        bool open = navigation_page(app) == (PageId)page;
        widget_hotspot(app, tab, act_show_page, page);
        canvas_text(canvas, tab,
                    open ? widget_text(canvas, ALIGN_CENTRE, true)
                         : canvas_note(canvas, ALIGN_CENTRE),
                    pages[page].title);
        Rect mark = {tab.x, foot - roundf(px(canvas, 3)), tab.width, roundf(px(canvas, 3))};
        rect_cut_sides(&mark, px(canvas, TAB_PADDING - 2));
        if (open)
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
