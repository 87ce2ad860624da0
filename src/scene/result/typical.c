// The rows nearest to each cluster's mean, by name.
#include "scene/result/scene.h"

#include <math.h>

enum { USUAL_LINE = 27, SHORTEST_LINE = 20, TALLEST_LINE = 34, BADGE_RADIUS = 11, GAP = 9 };
enum { MOST_LINES = 9, NARROWEST_COLUMN = 130, MOST_LISTED = 6, LONGEST_NAME = 32 };

float result_typical_height(const Canvas *canvas, const ResultScene *result)
{
    return px(canvas,
              (float)(RESULT_HEADER_HEIGHT + USUAL_LINE * MIN(result->described, MOST_LINES)));
}

// As many whole names as fit, and at least one.
static void draw_line_of(const Canvas *canvas, const ResultScene *result, size_t cluster, Rect line)
{
    float radius = fminf(px(canvas, BADGE_RADIUS), 0.44F * line.height);
    canvas_badge(canvas, rect_anchor(rect_cut_left(&line, 2 * radius), ALIGN_CENTRE), radius,
                 result_colour(canvas, cluster), cluster + 1);
    rect_cut_left(&line, px(canvas, GAP));
    TextStyle style = canvas_body(canvas, ALIGN_LEFT);
    style.size = fminf(px(canvas, TEXT_BODY - 1), floorf(0.68F * line.height));
    const RowList *typical = &result->explanation->exemplars[cluster].typical;
    g_auto(GStrv) names = plot_row_names(result->scene.plot, typical->rows,
                                         MIN(typical->count, MOST_LISTED), LONGEST_NAME);
    g_autoptr(GString) text = g_string_new(names[0]);
    for (size_t i = 1; names[0] && names[i]; i++) {
        size_t length = text->len;
        g_string_append_printf(text, ", %s", names[i]);
        if (font_width(text->str, style) > line.width) {
            g_string_truncate(text, length);
            break;
        }
    }
    style.keeps_end = true;
    canvas_text(canvas, line, style, text->str);
}

void result_draw_typical(const Canvas *canvas, const ResultScene *result, Rect area)
{
    float room = area.height - px(canvas, RESULT_HEADER_HEIGHT);
    size_t most_lines = (size_t)fmaxf(room / px(canvas, SHORTEST_LINE), 1);
    size_t most_columns = (size_t)fmaxf(area.width / px(canvas, NARROWEST_COLUMN), 1);
    size_t count = MIN(result->described, most_lines * most_columns);
    size_t columns = (count + most_lines - 1) / most_lines;
    size_t lines = (count + columns - 1) / columns;

    g_autoptr(GString) note =
        g_string_new(result_dataset(result)->table->row_names ? "" : "by row number");
    if (count < result->clustering->k)
        g_string_append_printf(note, "%sof the largest %zu clusters", note->len ? ", " : "", count);
    result_draw_header(canvas, &area, "Most typical", note->str);
    float height = CLAMP(room / (float)lines, 1, px(canvas, TALLEST_LINE));
    float width = (area.width + px(canvas, GAP)) / (float)columns;
    for (size_t cluster = 0; cluster < count; cluster++) {
        size_t column = cluster / lines;
        draw_line_of(canvas, result, cluster,
                     (Rect){area.x + width * (float)column,
                            area.y + height * (float)(cluster % lines), width - px(canvas, GAP),
                            height});
    }
}
