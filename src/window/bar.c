#include "window/bar.h"

#include "window/actions.h"
#include "window/saving.h"
#include "window/widgets.h"

enum { UPPER_ROW = 38, LOWER_ROW = 25, SIDE = 24, ICON = 32, LEAST_DOT_GAP = 9 };

typedef enum { ICON_BACK, ICON_PLAY, ICON_PAUSE, ICON_FORWARD } Icon;

// A triangle that points the way of `size`'s sign.
static void draw_triangle(const Stage *stage, Point at, float size)
{
    Point corners[] = {
        {at.x - 0.7F * size, at.y - size}, {at.x + size, at.y}, {at.x - 0.7F * size, at.y + size}};
    draw_polygon(stage->list, corners, G_N_ELEMENTS(corners), stage->theme->ink);
}

static void draw_upright(const Stage *stage, Point at, float offset, float width, float height)
{
    Rect rect = {at.x + px(stage, offset - width / 2), at.y - px(stage, height / 2),
                 px(stage, width), px(stage, height)};
    draw_rect(stage->list, rect, px(stage, 1), stage->theme->ink);
}

static void draw_control(const Stage *stage, App *app, Rect *row, Icon icon)
{
    Rect rect = rect_inset(rect_cut_left(row, px(stage, ICON + 6)), px(stage, 3));
    int direction = icon == ICON_BACK ? -1 : 1;
    bool steps = icon == ICON_BACK || icon == ICON_FORWARD;
    widget_hotspot(stage, app, (Hotspot){rect, steps ? act_step : act_play, direction});

    Point at = rect_middle(rect);
    if (icon == ICON_PAUSE) {
        draw_upright(stage, at, -4, 4, 16);
        draw_upright(stage, at, 4, 4, 16);
    } else {
        draw_triangle(stage, at, px(stage, steps ? 5.5F * (float)direction : 9));
    }
    if (steps)
        draw_upright(stage, at, 6.5F * (float)direction, 2, 11);
}

static void draw_timeline(const Stage *stage, App *app, Rect row, size_t length)
{
    const Theme *theme = stage->theme;
    Point from = rect_anchor(row, ALIGN_LEFT);
    Point to = rect_anchor(row, ALIGN_RIGHT);
    Point head = point_mix(from, to, (float)(app->sheet.playhead / (double)length));
    app->timeline = (Rect){from.x, from.y, row.width, 0};

    draw_line(stage->list, from, to, px(stage, 4), theme->grid);
    draw_line(stage->list, from, head, px(stage, 4), theme->muted);
    for (size_t i = 1; row.width > px(stage, LEAST_DOT_GAP) * (float)length && i <= length; i++)
        draw_disc(stage->list, point_mix(from, to, (float)i / (float)length), px(stage, 2.6F),
                  theme->muted);
    draw_disc(stage->list, head, px(stage, 7.5F), theme->ink);
}

static void draw_time(const Stage *stage, App *app, Rect row)
{
    const Sheet *sheet = &app->sheet;
    size_t length = page_kind(sheet)->length(sheet);
    if (length == 0) {
        draw_text(stage->list, rect_middle(row), stage_body(stage, ALIGN_CENTRE),
                  sheet->study->page == PAGE_SWEEP ? "Click a plot to open that k" : "");
        return;
    }
    draw_control(stage, app, &row, ICON_BACK);
    draw_control(stage, app, &row, app->playing ? ICON_PAUSE : ICON_PLAY);
    draw_control(stage, app, &row, ICON_FORWARD);
    rect_cut_left(&row, px(stage, 16));
    rect_cut_right(&row, px(stage, 16));

    float digits = (float)strlen(text_count(length).text);
    Rect counter = rect_cut_right(&row, px(stage, 50 + 18 * digits));
    draw_textf(stage->list, rect_anchor(counter, ALIGN_RIGHT), stage_body(stage, ALIGN_RIGHT),
               "%s / %s%s", text_count(sheet_step(sheet)).text, text_count(length).text,
               sheet->study->stage == STUDY_CLUSTERING ? "+" : "");
    draw_timeline(stage, app, row, length);
}

// Which pages a button is on.
enum {
    KMEANS = 1 << PAGE_KMEANS,
    TREE = 1 << PAGE_TREE,
    SWEEP = 1 << PAGE_SWEEP,
    ALL = KMEANS | TREE | SWEEP
};

static const struct {
    unsigned pages;
    Button button;
} buttons[] = {
    {KMEANS | TREE, {"↓", "k − 1", act_change_k, -1}},
    {KMEANS | TREE, {"↑", "k + 1", act_change_k, 1}},
    {KMEANS, {"R", "reseed", act_change_seed, 1}},
    {TREE, {"M", "linkage", act_next_linkage, 0}},
    {TREE, {"Enter", "k-means from the cut", act_start_from_cut, 0}},
    {ALL, {"F", "features", act_pick_features, 0}},
    {KMEANS, {"B", "better?", act_search, 0}},
    {KMEANS, {"U", "undo", act_undo, 0}},
    {KMEANS | TREE, {"K", "which k?", act_page, PAGE_SWEEP}},
    {SWEEP, {"K", "back", act_page, PAGE_SWEEP}},
    {KMEANS | SWEEP, {"T", "tree", act_page, PAGE_TREE}},
    {TREE, {"T", "back", act_page, PAGE_TREE}},
    {ALL, {"E", "export", act_save, SAVE_FILM}},
    {ALL, {"S", "save PNG", act_save, SAVE_PICTURE}},
    {ALL, {"?", "all keys", act_help, 0}},
};

static void draw_buttons(const Stage *stage, App *app, Rect row)
{
    unsigned page = 1U << app->sheet.study->page;
    float total = 0;
    float count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        if (buttons[i].pages & page) {
            total += widget_button_width(stage, &buttons[i].button);
            count++;
        }
    }
    float gap = MIN((row.width - total) / count, px(stage, 10));
    rect_cut_left(&row, (row.width - total - gap * (count - 1)) / 2);
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        if (buttons[i].pages & page) {
            widget_button(stage, app, &buttons[i].button, &row);
            rect_cut_left(&row, gap);
        }
    }
}

void bar_draw(const Stage *stage, App *app, Rect area)
{
    draw_rect(stage->list, area, 0, stage->theme->pane);
    rect_cut_left(&area, px(stage, SIDE));
    rect_cut_right(&area, px(stage, SIDE));
    draw_time(stage, app, rect_cut_top(&area, px(stage, UPPER_ROW)));
    draw_buttons(stage, app, rect_cut_top(&area, px(stage, LOWER_ROW)));
}
