#include "scene/panel/class_key.h"

#include <math.h>

enum {
    SWATCH = 10,
    NAME_INDENT = 14,
    GAP = 9,
    LONGEST_NAME = 96,
    CROWDED_NAME = 72,
    COUNT_ROOM = 30
};
enum { CROWD = 6 };

static TextStyle name_style(const Canvas *canvas, const Table *table)
{
    TextStyle style = canvas_note(canvas, ALIGN_LEFT);
    style.colour = canvas->theme->ink;
    style.keeps_end = true;
    style.max_width = px(canvas, table->class_count > CROWD ? CROWDED_NAME : LONGEST_NAME);
    return style;
}

float class_label_width(const Canvas *canvas, const Table *table, size_t kind)
{
    return px(canvas, NAME_INDENT + GAP) +
           font_width(table->class_names[kind], name_style(canvas, table));
}

void class_label_draw(const Canvas *canvas, const Table *table, size_t kind, Point at)
{
    float side = roundf(px(canvas, SWATCH));
    draw_rect(canvas->list, (Rect){roundf(at.x), roundf(at.y - side / 2), side, side}, side / 5,
              theme_class(canvas->theme, kind));
    draw_text(canvas->list, (Point){at.x + px(canvas, NAME_INDENT), at.y},
              name_style(canvas, table), table->class_names[kind]);
}

float class_key_draw(const Canvas *canvas, const Table *table, Rect room, int lines)
{
    float height = px(canvas, CLASS_KEY_LINE);
    Rect line = rect_cut_top(&room, height);
    int used = 1;
    for (size_t kind = 0; kind < table->class_count; kind++) {
        float width = class_label_width(canvas, table, kind);
        if (used < lines && width - px(canvas, GAP) > line.width) {
            line = rect_cut_top(&room, height);
            used++;
        }
        bool more_follow = used == lines && kind + 1 < table->class_count;
        bool fits = width + px(canvas, more_follow ? COUNT_ROOM : -GAP) <= line.width;
        Point at = rect_anchor(rect_cut_left(&line, width), ALIGN_LEFT);
        if (canvas->list && fits)
            class_label_draw(canvas, table, kind, at);
        else if (canvas->list)
            draw_textf(canvas->list, at, canvas_note(canvas, ALIGN_LEFT), "+%zu",
                       table->class_count - kind);
        if (!fits)
            break;
    }
    return height * (float)used;
}
