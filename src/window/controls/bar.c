#include "window/controls/controls.h"

#include "window/actions.h"
#include "window/controls/menu.h"
#include "window/controls/widgets.h"
#include "window/paint/painting.h"

enum { MARGIN = 9, SIDE = 5, ICON = 32, LEAST_DOT_GAP = 9 };

// In less, a page's own buttons would crowd the timeline. Each has a key as well.
enum { LEAST_BUTTONS_ROOM = 700 };

typedef enum { ICON_BACK, ICON_PLAY, ICON_PAUSE, ICON_FORWARD } Icon;

// A triangle that points the way of `size`'s sign.
static void draw_triangle(const Canvas *canvas, Point at, float size)
{
    Point corners[] = {
        {at.x - 0.7F * size, at.y - size}, {at.x + size, at.y}, {at.x - 0.7F * size, at.y + size}};
    draw_polygon(canvas->list, corners, G_N_ELEMENTS(corners), canvas->theme->ink);
}

static void draw_upright(const Canvas *canvas, Point at, float offset, float width, float height)
{
    Rect rect = {at.x + px(canvas, offset - width / 2), at.y - px(canvas, height / 2),
                 px(canvas, width), px(canvas, height)};
    draw_rect(canvas->list, rect, px(canvas, 1), canvas->theme->ink);
}

static void draw_control(const Canvas *canvas, App *app, Rect *row, Icon icon)
{
    Rect rect = rect_cut_left(row, px(canvas, ICON + 4));
    int direction = icon == ICON_BACK ? -1 : 1;
    bool steps = icon == ICON_BACK || icon == ICON_FORWARD;
    widget_hotspot(app, rect, steps ? act_step : act_play, direction);

    Point at = rect_middle(rect);
    if (icon == ICON_PAUSE) {
        draw_upright(canvas, at, -4, 4, 16);
        draw_upright(canvas, at, 4, 4, 16);
    } else {
        draw_triangle(canvas, at, px(canvas, steps ? 5.5F * (float)direction : 9));
    }
    if (steps)
        draw_upright(canvas, at, 6.5F * (float)direction, 2, 11);
}

static void draw_timeline(const Canvas *canvas, App *app, Rect row, size_t length)
{
    const Theme *theme = canvas->theme;
    Point from = rect_anchor(row, ALIGN_LEFT);
    Point to = rect_anchor(row, ALIGN_RIGHT);
    Point head = point_mix(from, to, (float)(fmax(app->shown.frame.playhead, 0) / (double)length));
    app->timeline = (Rect){from.x, from.y, row.width, 0};

    draw_line(canvas->list, from, to, px(canvas, 4), theme->grid);
    draw_line(canvas->list, from, head, px(canvas, 4), theme->muted);
    for (size_t i = 1; row.width > px(canvas, LEAST_DOT_GAP) * (float)length && i <= length; i++)
        draw_disc(canvas->list, point_mix(from, to, (float)i / (float)length), px(canvas, 2.6F),
                  theme->muted);
    draw_disc(canvas->list, head, px(canvas, 7.5F), theme->ink);
}

static void draw_time(const Canvas *canvas, App *app, Rect row)
{
    const PageState *state = &app->shown;
    size_t length = scene_length(state->frame.scene);
    if (length == 0) {
        const char *hint = pages[state->page].hint;
        rect_cut_left(&row, px(canvas, WIDGET_GAP));
        canvas_text(canvas, row, canvas_note(canvas, ALIGN_LEFT), hint ? hint : "");
        return;
    }
    draw_control(canvas, app, &row, ICON_BACK);
    draw_control(canvas, app, &row, app->playing ? ICON_PAUSE : ICON_PLAY);
    draw_control(canvas, app, &row, ICON_FORWARD);
    rect_cut_left(&row, px(canvas, 16));
    rect_cut_right(&row, px(canvas, 16));

    float digits = (float)strlen(text_count(length).text);
    Rect counter = rect_cut_right(&row, px(canvas, 42 + 18 * digits));
    draw_textf(canvas->list, rect_anchor(counter, ALIGN_RIGHT),
               widget_text(canvas, ALIGN_RIGHT, false), "%s / %s%s",
               text_count(state->frame.playhead < 0 ? 0 : frame_step(&state->frame)).text,
               text_count(length).text, state->computation->ended ? "" : "+");
    draw_timeline(canvas, app, row, length);
}

// Up to an entry of zeros.
static const Button *page_buttons(const App *app)
{
    static const Button tree[] = {
        {.key = "G", .label = "heat map", .action = act_heat_map},
        {.key = "Enter", .label = "k-means from the cut", .action = act_start_from_cut},
        {0}};
    static const Button others[PAGE_COUNT][3] = {
        [PAGE_RESULT] = {{.key = "/", .label = "find a row", .action = act_find_row},
                         {.key = "Shift S",
                          .label = "save the table",
                          .action = act_save,
                          .argument = SAVE_TABLE}},
        [PAGE_COMPARE] =
            {{.key = "Y", .label = "what varies", .action = act_next_vary, .argument = 1}},
    };
    return scene_cuts(app_scene(app)) ? tree : others[app->shown.page];
}

void bar_draw(const Canvas *canvas, App *app, Rect area)
{
    static const Button help = {.key = "?", .label = "Keys", .action = act_help};
    draw_rect(canvas->list, area, 0, canvas->theme->pane);
    Rect row = rect_inset(area, roundf(px(canvas, MARGIN)));
    rect_cut_sides(&row, px(canvas, SIDE));
    widget_add(canvas, app, help, &row, ALIGN_RIGHT);
    menu_add_button(canvas, app, MENU_EXPORT, true, &row);
    menu_add_button(canvas, app, MENU_VIEW, true, &row);
    if (row.width >= px(canvas, LEAST_BUTTONS_ROOM))
        widget_choices(canvas, app, page_buttons(app), &row);
    if (!painting_is_blank(app))
        draw_time(canvas, app, row);
}
