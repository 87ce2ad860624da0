#include "scene/panel/legend.h"

#include "util/text.h"

#include <math.h>

enum { SWATCH = 12, NAME_INDENT = 17, GAP = 12, COUNT_ROOM = 30 };
enum { LONGEST_NAME = 124, CROWD = 6, CROWDED_NAME = 72, MOST_COMPARED = 40, LETTER = 8 };

static TextStyle name_style(const Canvas *canvas, const Table *table)
{
    TextStyle style = canvas_note(canvas, ALIGN_LEFT);
    style.colour = canvas->theme->ink;
    style.keeps_end = true;
    style.max_width = px(canvas, table->class_count > CROWD ? CROWDED_NAME : LONGEST_NAME);
    return style;
}

// A bare number or letter reads better as "class 1". The caller frees it.
static char *class_name(const Table *table, size_t kind)
{
    const char *name = table->class_names[kind];
    bool all_brief = table->class_count <= 3;
    for (size_t i = 0; all_brief && i < table->class_count; i++)
        all_brief = strlen(table->class_names[i]) <= 2;
    if (all_brief) {
        bool negative = name[0] == '-' && g_ascii_isdigit(name[1]);
        return g_strconcat("class ", negative ? "−" : "", name + negative, NULL);
    }
    size_t longest = (table->class_count > CROWD ? CROWDED_NAME : LONGEST_NAME) / LETTER;
    if (strlen(name) <= longest)
        return g_strdup(name);
    size_t first = kind - kind % MOST_COMPARED;
    g_auto(GStrv) names = text_shorten((const char *const *)table->class_names + first,
                                       MIN(table->class_count - first, MOST_COMPARED), longest);
    return g_strdup(names[kind - first]);
}

float class_label_width(const Canvas *canvas, const Table *table, size_t kind)
{
    g_autofree char *name = class_name(table, kind);
    return px(canvas, NAME_INDENT + GAP) + font_width(name, name_style(canvas, table));
}

void class_label_draw(const Canvas *canvas, const Table *table, size_t kind, Point at)
{
    g_autofree char *name = class_name(table, kind);
    float side = roundf(px(canvas, SWATCH));
    draw_rect(canvas->list, (Rect){roundf(at.x), roundf(at.y - side / 2), side, side}, side / 5,
              theme_class(canvas->theme, kind));
    draw_text(canvas->list, (Point){at.x + px(canvas, NAME_INDENT), at.y},
              name_style(canvas, table), name);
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
        if (!fits) {
            draw_textf(canvas->list, at, canvas_note(canvas, ALIGN_LEFT), "+%zu",
                       table->class_count - kind);
            break;
        }
        class_label_draw(canvas, table, kind, at);
    }
    return height * (float)used;
}
