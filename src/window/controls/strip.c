#include "window/controls/controls.h"

#include "window/actions.h"
#include "window/controls/menu.h"
#include "window/controls/widgets.h"
#include "window/navigation.h"
#include "window/paint/painting.h"

#include <math.h>

enum { SIDE = 14, GAP = 8, MARGIN = 9, SIGN = 26, PADDING = 12, TAB_PADDING = 13 };
enum { MOST_CONTROLS = 12 };

// A number between a minus and a plus.
typedef struct {
    const char *label;
    ShortText value;
    Action action;
    int argument; // of the plus; the minus has its negative
} Stepper;

// A menu's button, unless the stepper has a label.
typedef struct {
    MenuId menu;
    Stepper stepper;
} Control;

typedef struct {
    Control controls[MOST_CONTROLS];
    size_t count;
    bool labelled; // it drops the labels if it must, and then shrinks until it fits
} Strip;

static const Button find = {.key = "", .label = "Find clusters", .action = act_find_clusters};

static void add_steppers(Strip *strip, const App *app, const Method *method)
{
    if (navigation_uses(app) & USES_K)
        strip->controls[strip->count++].stepper = (Stepper){.label = "k",
                                                            .value = text_count(navigation_k(app)),
                                                            .action = act_change_k,
                                                            .argument = 1};
    const Analysis *shown = app_scene(app)->analysis;
    for (int i = 0; i < (int)G_N_ELEMENTS(method->settings) && method->settings[i].name; i++) {
        const Setting *setting = &method->settings[i];
        bool known = shown->recipe.method == method && !painting_is_blank(app);
        strip->controls[strip->count++].stepper = (Stepper){
            .label = setting->name,
            .value = known ? text_number(setting->value(&shown->fit), 3) : (ShortText){"…"},
            .action = act_step_setting,
            .argument = i + 1};
    }
}

static Strip strip_of(const App *app)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    const Method *method = recipe.method;
    Strip strip = {.labelled = true};
    for (MenuId menu = 0; menu < MENU_VIEW; menu++) {
        if ((method->uses & menus[menu].needs) == menus[menu].needs)
            strip.controls[strip.count++].menu = menu;
        if (menu == MENU_METHOD)
            add_steppers(&strip, app, method);
    }
    return strip;
}

static TextStyle strong_text(const Canvas *canvas)
{
    TextStyle style = widget_text(canvas, ALIGN_CENTRE);
    style.bold = true;
    return style;
}

static float control_width(const Canvas *canvas, const App *app, const Control *control,
                           bool labelled)
{
    const Stepper *stepper = &control->stepper;
    if (!stepper->label)
        return menu_button_width(canvas, app, control->menu, labelled);
    return roundf(font_width(stepper->label, canvas_note(canvas, ALIGN_LEFT)) +
                  font_width(stepper->value.text, strong_text(canvas)) +
                  px(canvas, PADDING + 2 * SIGN + GAP));
}

static float tab_width(const Canvas *canvas, PageId page)
{
    return roundf(font_width(pages[page].title, strong_text(canvas)) + px(canvas, 2 * TAB_PADDING));
}

static float strip_width(const Canvas *canvas, const App *app, const Strip *strip)
{
    float width = px(canvas, 2 * SIDE + GAP) + widget_button_width(canvas, &find);
    for (size_t i = 0; i < strip->count; i++)
        width += control_width(canvas, app, &strip->controls[i], strip->labelled) + px(canvas, GAP);
    for (PageId page = 0; page < PAGE_COUNT; page++)
        width += tab_width(canvas, page);
    return width;
}

static void draw_sign(const Canvas *canvas, App *app, Rect rect, Action action, int direction)
{
    widget_hotspot(canvas, app, (Hotspot){.rect = rect, .action = action, .argument = direction});
    widget_label(canvas, rect, direction > 0 ? "+" : "−");
}

static void draw_stepper(const Canvas *canvas, App *app, const Stepper *stepper, Rect rect)
{
    widget_plate(canvas, rect, false);
    rect = rect_inset(rect, px(canvas, 3));
    rect_cut_left(&rect, px(canvas, PADDING - 3));
    TextStyle note = canvas_note(canvas, ALIGN_LEFT);
    Rect label = rect_cut_left(&rect, font_width(stepper->label, note) + px(canvas, 3));
    draw_text(canvas->list, rect_anchor(label, ALIGN_LEFT), note, stepper->label);
    draw_sign(canvas, app, rect_cut_left(&rect, px(canvas, SIGN)), stepper->action,
              -stepper->argument);
    draw_sign(canvas, app, rect_cut_right(&rect, px(canvas, SIGN)), stepper->action,
              stepper->argument);
    draw_text(canvas->list, rect_anchor(rect, ALIGN_CENTRE), strong_text(canvas),
              stepper->value.text);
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

void strip_draw(const Canvas *window_canvas, App *app, Rect area)
{
    Canvas canvas = *window_canvas;
    Strip strip = strip_of(app);
    strip.labelled = strip_width(&canvas, app, &strip) <= area.width;
    canvas.scale *= fminf(1, area.width / strip_width(&canvas, app, &strip));

    float foot = area.y + area.height;
    widget_band(&canvas, app, area);
    Rect row = rect_inset(area, roundf(px(window_canvas, MARGIN)));
    rect_cut_left(&row, px(&canvas, SIDE) - row.x);
    for (const Control *control = strip.controls; control < strip.controls + strip.count;
         control++) {
        Rect rect = rect_cut_left(&row, control_width(&canvas, app, control, strip.labelled));
        rect_cut_left(&row, px(&canvas, GAP));
        if (control->stepper.label)
            draw_stepper(&canvas, app, &control->stepper, rect);
        else
            menu_button(&canvas, app, control->menu, strip.labelled, rect);
    }
    widget_choices(&canvas, app, &find, 1,
                   rect_cut_left(&row, widget_button_width(&canvas, &find)));
    draw_tabs(&canvas, app, row, foot);
}
