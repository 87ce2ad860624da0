#include "window/dialogs/dialogs.h"

#include "window/controls/widgets.h"
#include "window/input/input.h"

enum { COLUMNS = 3, COLUMN_WIDTH = 336, GUTTER = 18, KEYS_WIDTH = 116, LINE = 24, TITLE = 36 };

enum { HEIGHT = 2 * TITLE + 21 * LINE }; // of the longest column

static size_t group_size(size_t first)
{
    size_t end = first + 1;
    while (end < binding_count && !bindings[end].group)
        end++;
    return end - first;
}

static void draw_line_of(const Canvas *canvas, App *app, const Binding *binding, Rect line)
{
    bool usable = app->shown.computation || binding->flags & BINDING_ALWAYS;
    if (binding->action && usable) {
        Rect wider = {line.x - px(canvas, 6), line.y, line.width + px(canvas, 12), line.height};
        widget_hotspot(canvas, app,
                       (Hotspot){.rect = wider,
                                 .action = binding->action,
                                 .argument = binding->strokes[0].argument});
    }
    TextStyle keys = canvas_note(canvas, ALIGN_LEFT);
    keys.bold = binding->action != NULL;
    keys.colour = canvas->theme->ink;
    draw_text(canvas->list, rect_anchor(rect_cut_left(&line, px(canvas, KEYS_WIDTH)), ALIGN_LEFT),
              keys, binding->keys);
    draw_text(canvas->list, rect_anchor(line, ALIGN_LEFT), canvas_note(canvas, ALIGN_LEFT),
              binding->help);
}

void help_draw(const Canvas *window_canvas, App *app)
{
    // In a small window the whole card shrinks, since every line must be there.
    float width = COLUMNS * (COLUMN_WIDTH + GUTTER) - GUTTER;
    Canvas canvas = widget_dialog_canvas(window_canvas, width, HEIGHT);

    Rect inside = widget_dialog(&canvas, app, width, HEIGHT);
    Rect column = {0};
    for (size_t i = 0; i < binding_count; i++) {
        if (bindings[i].group) {
            if (px(&canvas, (float)(TITLE + LINE * group_size(i))) > column.height + 1) {
                column = rect_cut_left(&inside, px(&canvas, COLUMN_WIDTH));
                rect_cut_left(&inside, px(&canvas, GUTTER));
                column.y -= px(&canvas, TITLE - LINE);
                column.height += px(&canvas, TITLE - LINE);
            }
            Rect title = rect_cut_top(&column, px(&canvas, TITLE));
            TextStyle style = canvas_strong(&canvas, ALIGN_LEFT);
            style.colour = theme_cluster(canvas.theme, 0);
            draw_text(canvas.list,
                      rect_anchor(rect_cut_bottom(&title, px(&canvas, LINE)), ALIGN_LEFT), style,
                      bindings[i].group);
        }
        draw_line_of(&canvas, app, &bindings[i], rect_cut_top(&column, px(&canvas, LINE)));
    }
}
