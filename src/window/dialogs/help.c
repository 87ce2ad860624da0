#include "window/dialogs/dialogs.h"

enum { COLUMNS = 3, COLUMN_WIDTH = 336, GUTTER = 18, KEYS_WIDTH = 116, LINE = 24, TITLE = 36 };

enum { HEIGHT = 2 * TITLE + 21 * LINE }; // of the longest column

static size_t group_size(size_t first)
{
    size_t end = first + 1;
    while (end < binding_count && !bindings[end].group)
        end++;
    return end - first;
}

static void draw_binding(const Canvas *canvas, App *app, const Binding *binding, Rect line)
{
    Rect wider = line;
    rect_cut_sides(&wider, -px(canvas, 6));
    if (binding->action && (app->shown.computation || binding->flags & BINDING_ALWAYS))
        widget_hotspot(app, wider, binding->action, binding->strokes[0].argument);
    canvas_text(canvas, rect_cut_left(&line, px(canvas, KEYS_WIDTH)),
                widget_text(canvas, ALIGN_LEFT, binding->action != NULL), binding->keys);
    draw_text(canvas->list, rect_anchor(line, ALIGN_LEFT), canvas_note(canvas, ALIGN_LEFT),
              binding->help);
}

// In a small window the whole card shrinks, since every line must be there.
void help_draw(Canvas *canvas, App *app)
{
    Rect inside = widget_dialog(canvas, app, COLUMNS * (COLUMN_WIDTH + GUTTER) - GUTTER, HEIGHT);
    rect_cut_top(&inside, -px(canvas, TITLE - LINE)); // the gap over a column's first title
    Rect column = {0};
    for (size_t i = 0; i < binding_count; i++) {
        if (bindings[i].group) {
            if (px(canvas, (float)(TITLE + LINE * group_size(i))) > column.height + 1) {
                column = rect_cut_left(&inside, px(canvas, COLUMN_WIDTH));
                rect_cut_left(&inside, px(canvas, GUTTER));
            }
            Rect title = rect_cut_top(&column, px(canvas, TITLE));
            TextStyle style = canvas_strong(canvas, ALIGN_LEFT);
            style.colour = theme_cluster(canvas->theme, 0);
            canvas_text(canvas, rect_cut_bottom(&title, px(canvas, LINE)), style,
                        bindings[i].group);
        }
        draw_binding(canvas, app, &bindings[i], rect_cut_top(&column, px(canvas, LINE)));
    }
}
