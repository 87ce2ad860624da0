#include "scene/class_key.h"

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

static TextStyle name_style(const Stage *stage, const Table *table)
{
    TextStyle style = stage_note(stage, ALIGN_LEFT);
    style.colour = stage->theme->ink;
    style.keeps_end = true;
    style.max_width = px(stage, table->class_count > CROWD ? CROWDED_NAME : LONGEST_NAME);
    return style;
}

float class_label_width(const Stage *stage, const Table *table, size_t kind)
{
    return px(stage, NAME_INDENT + GAP) +
           font_width(table->class_names[kind], name_style(stage, table));
}

void class_label_draw(const Stage *stage, const Table *table, size_t kind, Point at)
{
    float side = roundf(px(stage, SWATCH));
    draw_rect(stage->list, (Rect){roundf(at.x), roundf(at.y - side / 2), side, side}, side / 5,
              theme_class(stage->theme, kind));
    draw_text(stage->list, (Point){at.x + px(stage, NAME_INDENT), at.y}, name_style(stage, table),
              table->class_names[kind]);
}

float class_key_draw(const Stage *stage, const Table *table, Rect room, int lines)
{
    float height = px(stage, CLASS_KEY_LINE);
    Rect line = rect_cut_top(&room, height);
    int used = 1;
    for (size_t kind = 0; kind < table->class_count; kind++) {
        float width = class_label_width(stage, table, kind);
        if (used < lines && width - px(stage, GAP) > line.width) {
            line = rect_cut_top(&room, height);
            used++;
        }
        bool more_follow = used == lines && kind + 1 < table->class_count;
        bool fits = width + px(stage, more_follow ? COUNT_ROOM : -GAP) <= line.width;
        Point at = rect_anchor(rect_cut_left(&line, width), ALIGN_LEFT);
        if (stage->list && fits)
            class_label_draw(stage, table, kind, at);
        else if (stage->list)
            draw_textf(stage->list, at, stage_note(stage, ALIGN_LEFT), "+%zu",
                       table->class_count - kind);
        if (!fits)
            break;
    }
    return height * (float)used;
}
