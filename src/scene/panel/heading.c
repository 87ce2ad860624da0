#include "scene/panel/heading.h"

#include "util/text.h"

#include <math.h>

enum { TITLE_MIDDLE = 38, SUBTITLE_MIDDLE = 72 };
enum { SIDE_MARGIN = 24, LONGEST_NAME = 40 };

void heading_draw(const Canvas *canvas, Rect *area, const char *title, const char *subtitle)
{
    Rect room = rect_cut_top(area, px(canvas, HEADING_HEIGHT));
    float middle = rect_middle(room).x;

    TextStyle style = canvas_strong(canvas, ALIGN_CENTRE);
    style.size = px(canvas, TEXT_TITLE);
    style.max_width = room.width - px(canvas, 2 * SIDE_MARGIN);
    draw_text(canvas->list, (Point){middle, room.y + px(canvas, TITLE_MIDDLE)}, style, title);

    TextStyle below = canvas_note(canvas, ALIGN_CENTRE);
    below.size = px(canvas, TEXT_SMALL + 1);
    below.max_width = style.max_width;
    draw_text(canvas->list, (Point){middle, room.y + px(canvas, SUBTITLE_MIDDLE)}, below, subtitle);
}

// Of a name that is too long, the middle goes.
static void append_name(GString *line, const char *name, long longest)
{
    g_autofree char *whole = text_printable(name);
    long length = g_utf8_strlen(whole, -1);
    long tail = length <= longest ? length : longest / 3;
    if (tail < length) {
        g_string_append_len(line, whole,
                            g_utf8_offset_to_pointer(whole, longest - tail - 1) - whole);
        g_string_append(line, "…");
    }
    g_string_append(line, g_utf8_offset_to_pointer(whole, length - tail));
}

static void append_features(GString *line, const Space *space)
{
    size_t features = space->dataset->values.columns;
    if (space->loadings) {
        double explained = space->explained[0] + space->explained[1] + space->explained[2];
        g_string_append_printf(
            line, "%s features%s (%.0f%% of variance)", text_count(features).text,
            space->reduced ? " reduced to 3 by PCA" : ", all used, shown by PCA", 100 * explained);
        return;
    }
    for (size_t i = 0; i < features; i++) {
        g_string_append(line, i == 0 ? "" : i + 1 == features ? " and " : ", ");
        append_name(line, dataset_feature_name(space->dataset, i), LONGEST_NAME * 3 / 5);
    }
}

char *heading_describe(const Space *space, const char *method)
{
    const Dataset *dataset = space->dataset;
    GString *line = g_string_new(NULL);
    append_name(line, dataset->table->title, LONGEST_NAME);
    g_string_append_printf(line, " · %s row%s", text_count(dataset->values.rows).text,
                           text_plural(dataset->values.rows));
    if (dataset->dropped_rows > 0)
        g_string_append_printf(line, " (%s left out)", text_count(dataset->dropped_rows).text);
    if (dataset->filled_cells > 0)
        g_string_append_printf(line, " (%s cell%s filled)", text_count(dataset->filled_cells).text,
                               text_plural(dataset->filled_cells));
    g_string_append_printf(line, " · %s · ", method);
    append_features(line, space);
    if (space->options.scale == SCALE_NONE)
        g_string_append(line, " · not standardised");
    return g_string_free(line, FALSE);
}

void caption_draw(const Canvas *canvas, Rect *area, const char *lead, const char *sentence)
{
    Rect room = rect_cut_bottom(area, px(canvas, CAPTION_HEIGHT));
    TextStyle bold = canvas_strong(canvas, ALIGN_LEFT);
    TextStyle plain = canvas_body(canvas, ALIGN_LEFT);
    plain.colour = canvas->theme->muted;

    float lead_width = font_width(lead, bold) + px(canvas, 10);
    plain.max_width = room.width - lead_width - px(canvas, SIDE_MARGIN);
    Point at = rect_middle(room);
    at.x = roundf(at.x - (lead_width + font_width(sentence, plain)) / 2);
    at.y -= px(canvas, 3);
    draw_text(canvas->list, at, bold, lead);
    draw_text(canvas->list, (Point){at.x + lead_width, at.y}, plain, sentence);
}
