#include "scene/panel/heading.h"

#include <math.h>

enum { TITLE_MIDDLE = 32, SUBTITLE_MIDDLE = 65, BARE_HEADING_HEIGHT = 62, BARE_MARGIN = 10 };
enum { SIDE_MARGIN = 24, LONGEST_NAME = 40, LONGEST_FEATURE = 24 };
enum { CAPTION_MARGIN = 40, LEAD_WIDTH = 124, LEAD_GAP = 16, CAPTION_LINE = 26 };
enum { ONE_LINE_WIDTH = 840, SMALLEST_CAPTION = 12 };

float heading_height(const Canvas *canvas)
{
    if (!canvas->view.bare)
        return px(canvas, HEADING_HEIGHT);
    return px(canvas, canvas->view.title ? BARE_HEADING_HEIGHT : BARE_MARGIN);
}

// Text that is too long is first set smaller, down to `least` of its size, and only then cut.
static TextStyle fitted(TextStyle style, const char *text, float width, float least)
{
    style.size *= CLAMP(0.98F * width / font_width(text, style), least, 1);
    style.max_width = width;
    return style;
}

void heading_draw(const Canvas *canvas, Rect room, const char *title, const char *subtitle)
{
    float middle = rect_middle(room).x;
    float width = room.width - px(canvas, 2 * SIDE_MARGIN);
    const View *view = &canvas->view;
    title = view->title ? view->title : title;
    draw_list_say(canvas->list, WORDS_TITLE, title);
    draw_list_say(canvas->list, WORDS_SUBTITLE, subtitle);

    TextStyle style = canvas_strong(canvas, ALIGN_CENTRE);
    style.size = px(canvas, TEXT_TITLE);
    if (!view->bare || view->title)
        draw_text(canvas->list, (Point){middle, room.y + px(canvas, TITLE_MIDDLE)},
                  fitted(style, title, width, 0.6F), title);

    TextStyle below = canvas_note(canvas, ALIGN_CENTRE);
    below.size = px(canvas, TEXT_BODY);
    if (!view->bare)
        draw_text(canvas->list, (Point){middle, room.y + px(canvas, SUBTITLE_MIDDLE)},
                  fitted(below, subtitle, width, 0.7F), subtitle);
}

static void append_features(GString *line, const Space *space)
{
    size_t features = space->dataset->values.columns;
    if (features > VIEW_AXES) {
        g_string_append_printf(line, "%s features", text_count(features).text);
        return;
    }
    const char *whole[VIEW_AXES];
    for (size_t i = 0; i < features; i++)
        whole[i] = dataset_feature_name(space->dataset, i);
    g_auto(GStrv) names = text_shorten(whole, features, LONGEST_FEATURE);
    g_autofree char *list = text_list((const char *const *)names, features, " and ");
    g_string_append(line, list);
}

static void append_preparation(GString *line, const Space *space)
{
    size_t features = space->dataset->values.columns;
    size_t logged = preparation_log_count(&space->preparation);
    if (logged == features)
        g_string_append(line, ", on a log scale");
    else if (logged > 0)
        g_string_append_printf(line, ", %s on a log scale", text_count(logged).text);

    if (space->options.distance != DISTANCE_EUCLIDEAN)
        g_string_append_printf(line, ", by %s distance", DISTANCE_NAMES[space->options.distance]);
    else
        g_string_append(line, space->options.scale == SCALE_NONE ? ", not standardised"
                                                                 : ", standardised");
}

const char *heading_describe(const Canvas *canvas, const Space *space, const char *method,
                             bool plotted)
{
    const Dataset *dataset = space->dataset;
    g_auto(GStrv) title = text_shorten(&(const char *){dataset->table->title}, 1, LONGEST_NAME);
    GString *line = g_string_new(title[0]);
    g_string_append_printf(line, " · %s", text_counted(dataset->values.rows, "row").text);
    if (dataset->dropped_rows > 0)
        g_string_append_printf(line, " (%s left out)", text_count(dataset->dropped_rows).text);
    if (dataset->filled_cells > 0)
        g_string_append_printf(line, " (%s filled)",
                               text_counted(dataset->filled_cells, "cell").text);
    g_string_append_printf(line, " · %s · ", method);
    append_features(line, space);
    append_preparation(line, space);
    if (space_is_map(space))
        g_string_append(line, ", on a t-SNE map");
    else if (space->reduced || (space->loadings && plotted))
        g_string_append_printf(
            line, ", %s by PCA (%.0f%% of variance)",
            space->reduced ? "reduced to 3" : "all used, shown",
            100 * (space->explained[0] + space->explained[1] + space->explained[2]));
    return draw_list_keep(canvas->list, g_string_free(line, FALSE), g_free);
}

float caption_height(const Canvas *canvas, float width)
{
    if (canvas->view.bare)
        return px(canvas, BARE_MARGIN);
    return px(canvas, CAPTION_HEIGHT + (width < px(canvas, ONE_LINE_WIDTH) ? CAPTION_LINE : 0));
}

// A sentence that needs more than `room` lines is set smaller, and then gets one more.
static void draw_sentence(const Canvas *canvas, Point at, float width, int room,
                          const char *sentence)
{
    TextStyle style = canvas_body(canvas, ALIGN_LEFT);
    for (int size = TEXT_CAPTION; size >= SMALLEST_CAPTION; size -= 2) {
        style.size = px(canvas, (float)size);
        g_auto(GStrv) tried = paragraph_lines(sentence, style, width, room + 2);
        int lines = (int)g_strv_length(tried);
        if (lines <= room)
            break;
        if (size <= TEXT_BODY && (lines == room + 1 || size == SMALLEST_CAPTION)) {
            at.y -= style.size / 2;
            break;
        }
    }
    style.max_width = width;
    g_auto(GStrv) lines = paragraph_lines(sentence, style, width, room + 1);
    for (int i = 0; lines[i]; i++)
        draw_text(canvas->list, (Point){at.x, roundf(at.y + 1.2F * style.size * (float)i)}, style,
                  lines[i]);
}

void caption_draw(const Canvas *canvas, Rect room, const char *lead, const char *sentence)
{
    draw_list_say(canvas->list, WORDS_LEAD, lead);
    draw_list_say(canvas->list, WORDS_SENTENCE, sentence);
    int lines =
        1 + (int)((room.height - px(canvas, CAPTION_HEIGHT - 1)) / px(canvas, CAPTION_LINE));
    if (canvas->view.bare)
        return;
    float margin = fminf(px(canvas, CAPTION_MARGIN), room.width / 32);
    rect_cut_sides(&room, margin);
    room.height = px(canvas, CAPTION_HEIGHT - 2);

    TextStyle bold = canvas_strong(canvas, ALIGN_LEFT);
    bold.size = px(canvas, TEXT_CAPTION);
    float indent = fmaxf(px(canvas, LEAD_WIDTH), font_width(lead, bold) + px(canvas, LEAD_GAP));
    draw_text(canvas->list, rect_anchor(rect_cut_left(&room, roundf(indent)), ALIGN_LEFT), bold,
              lead);
    draw_sentence(canvas, rect_anchor(room, ALIGN_LEFT), room.width, lines, sentence);
}

void paragraph_draw(const Canvas *canvas, Rect area, TextStyle style, const char *words)
{
    float spacing = 1.35F * style.size;
    g_auto(GStrv) lines = paragraph_lines(words, style, area.width, (int)(area.height / spacing));
    int count = (int)g_strv_length(lines);
    style.max_width = fmaxf(area.width, 1);
    Point at = rect_middle(area);
    for (int i = 0; lines[i]; i++)
        draw_text(canvas->list,
                  (Point){at.x, roundf(at.y + spacing * ((float)i - (float)(count - 1) / 2))},
                  style, lines[i]);
}
