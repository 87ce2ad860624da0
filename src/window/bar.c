#include "window/bar.h"

#include "window/actions.h"
#include "window/saving.h"
#include "window/widgets.h"

enum { UPPER_ROW = 38, LOWER_ROW = 25, SIDE = 24, ICON = 32, LEAST_DOT_GAP = 9 };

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
    Rect rect = rect_inset(rect_cut_left(row, px(canvas, ICON + 6)), px(canvas, 3));
    int direction = icon == ICON_BACK ? -1 : 1;
    bool steps = icon == ICON_BACK || icon == ICON_FORWARD;
    widget_hotspot(
        canvas, app,
        (Hotspot){.rect = rect, .action = steps ? act_step : act_play, .argument = direction});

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
    Point head = point_mix(from, to, (float)(app->shown.frame.playhead / (double)length));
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
        const char *hint = pages[state->page]->hint;
        draw_text(canvas->list, rect_middle(row), canvas_body(canvas, ALIGN_CENTRE),
                  hint ? hint : "");
        return;
    }
    draw_control(canvas, app, &row, ICON_BACK);
    draw_control(canvas, app, &row, app->playing ? ICON_PAUSE : ICON_PLAY);
    draw_control(canvas, app, &row, ICON_FORWARD);
    rect_cut_left(&row, px(canvas, 16));
    rect_cut_right(&row, px(canvas, 16));

    float digits = (float)strlen(text_count(length).text);
    Rect counter = rect_cut_right(&row, px(canvas, 50 + 18 * digits));
    draw_textf(canvas->list, rect_anchor(counter, ALIGN_RIGHT), canvas_body(canvas, ALIGN_RIGHT),
               "%s / %s%s", text_count(frame_step(&state->frame)).text, text_count(length).text,
               state->computation->ended ? "" : "+");
    draw_timeline(canvas, app, row, length);
}

static const Button on_every_page[] = {
    {.key = "E", .label = "export", .action = act_save, .argument = SAVE_FILM},
    {.key = "S", .label = "save PNG", .action = act_save, .argument = SAVE_PICTURE},
    {.key = "?", .label = "all keys", .action = act_help},
    {0},
};

static void draw_buttons(const Canvas *canvas, App *app, Rect row)
{
    const Button *const lists[] = {pages[app->shown.page]->buttons, on_every_page};
    float total = 0;
    float count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const Button *button = lists[i]; button->key; button++) {
            total += widget_button_width(canvas, button);
            count++;
        }
    }
    float gap = MIN((row.width - total) / count, px(canvas, 10));
    rect_cut_left(&row, (row.width - total - gap * (count - 1)) / 2);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const Button *button = lists[i]; button->key; button++) {
            widget_button(canvas, app, button, &row);
            rect_cut_left(&row, gap);
        }
    }
}

void bar_draw(const Canvas *canvas, App *app, Rect area)
{
    draw_rect(canvas->list, area, 0, canvas->theme->pane);
    rect_cut_left(&area, px(canvas, SIDE));
    rect_cut_right(&area, px(canvas, SIDE));
    draw_time(canvas, app, rect_cut_top(&area, px(canvas, UPPER_ROW)));
    draw_buttons(canvas, app, rect_cut_top(&area, px(canvas, LOWER_ROW)));
}
