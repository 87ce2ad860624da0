#include "window/help.h"

#include "window/keys.h"
#include "window/widgets.h"

enum {
    COLUMNS = 3,
    COLUMN_WIDTH = 320,
    GUTTER = 18,
    KEYS_WIDTH = 108,
    LINE = 24,
    TITLE = 36,
    MOST_LINES = 15
};

static size_t group_size(size_t first)
{
    size_t end = first + 1;
    while (end < binding_count && !bindings[end].group)
        end++;
    return end - first;
}

static void draw_line_of(const Stage *stage, App *app, const Binding *binding, Rect line)
{
    bool usable = app->sheet.study || binding->flags & BINDING_ALWAYS;
    if (binding->action && usable) {
        Rect wider = {line.x - px(stage, 6), line.y, line.width + px(stage, 12), line.height};
        widget_hotspot(stage, app, (Hotspot){wider, binding->action, binding->strokes[0].argument});
    }
    TextStyle keys = stage_note(stage, ALIGN_LEFT);
    keys.bold = binding->action != NULL;
    keys.colour = stage->theme->ink;
    draw_text(stage->list, rect_anchor(rect_cut_left(&line, px(stage, KEYS_WIDTH)), ALIGN_LEFT),
              keys, binding->keys);
    draw_text(stage->list, rect_anchor(line, ALIGN_LEFT), stage_note(stage, ALIGN_LEFT),
              binding->help);
}

void help_draw(const Stage *window_stage, App *app)
{
    // In a small window the whole card shrinks, since every line must be there.
    float width = COLUMNS * (COLUMN_WIDTH + GUTTER) - GUTTER;
    float height = MOST_LINES * LINE + TITLE;
    Stage stage = *window_stage;
    stage.scale =
        MIN(stage.scale, MIN((float)app->width / (width + 70), (float)app->height / (height + 70)));

    Rect inside = widget_dialog(&stage, app, width, height);
    Rect column = {0};
    for (size_t i = 0; i < binding_count; i++) {
        if (bindings[i].group) {
            if (px(&stage, (float)(TITLE + LINE * group_size(i))) > column.height + 1) {
                column = rect_cut_left(&inside, px(&stage, COLUMN_WIDTH));
                rect_cut_left(&inside, px(&stage, GUTTER));
                column.y -= px(&stage, TITLE - LINE);
                column.height += px(&stage, TITLE - LINE);
            }
            Rect title = rect_cut_top(&column, px(&stage, TITLE));
            TextStyle style = stage_strong(&stage, ALIGN_LEFT);
            style.colour = theme_cluster(stage.theme, 0);
            draw_text(stage.list,
                      rect_anchor(rect_cut_bottom(&title, px(&stage, LINE)), ALIGN_LEFT), style,
                      bindings[i].group);
        }
        draw_line_of(&stage, app, &bindings[i], rect_cut_top(&column, px(&stage, LINE)));
    }
}
