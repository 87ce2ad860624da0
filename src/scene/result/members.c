// Who is in each cluster: its most typical rows by name, and its mix of each text column.
#include "scene/result/scene.h"

enum { USUAL_LINE = 27, SHORTEST_LINE = 20, TALLEST_LINE = 34, BADGE_RADIUS = 11, GAP = 9 };
enum { MOST_LINES = 9, NARROWEST_PART = 170, MOST_PARTS = 3, LONGEST_NAME = 32, INDENT = 5 };

// The names, if there are any, and then each mix.
static size_t part_count(const ResultScene *result)
{
    return MIN(result->explanation->named + result->explanation->mixes->len, MOST_PARTS);
}

float result_members_height(const Canvas *canvas, const ResultScene *result)
{
    size_t lines = MIN(result->described, MOST_LINES);
    return part_count(result) > 0 ? px(canvas, (float)(RESULT_HEADER_HEIGHT + USUAL_LINE * lines))
                                  : 0;
}

// As many whole names as fit, and at least one.
static void draw_typical(const Canvas *canvas, const ResultScene *result, size_t cluster, Rect line)
{
    TextStyle style = canvas_body(canvas, ALIGN_LEFT);
    style.size = fminf(px(canvas, TEXT_BODY - 1), floorf(0.68F * line.height));
    const RowList *typical = &result->explanation->exemplars[cluster].typical;
    g_auto(GStrv) names =
        plot_row_names(result->scene.plot, typical->rows, typical->count, LONGEST_NAME);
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

// A bar, with the commonest value first. Each is named in its own part, where that has room.
static void draw_mix(const Canvas *canvas, const Mix *mix, size_t cluster, size_t size, Rect line)
{
    g_autofree Keyed *ranked = mix_ranked(mix, cluster);
    TextStyle style = canvas_body(canvas, ALIGN_LEFT);
    style.size = fminf(px(canvas, TEXT_SMALL - 1), floorf(0.62F * line.height));
    line = rect_inset(line, 0.08F * line.height);
    float whole = line.width;
    for (size_t i = 0; i < mix->count && ranked[i].value < 0; i++) {
        double share = -ranked[i].value / (double)size;
        Rect part = rect_cut_left(&line, whole * (float)share);
        part.width = fmaxf(part.width - canvas_hairline(canvas), 0.5F * part.width);
        draw_rect(canvas->list, part, px(canvas, 2),
                  colour_fade(theme_class(canvas->theme, ranked[i].index), 0.38F));
        rect_cut_sides(&part, px(canvas, INDENT));
        const char *name = mix->names[ranked[i].index];
        const char *full = canvas_printf(canvas, "%s: %s", name, share_text(share).text);
        if (font_width(full, style) <= part.width)
            canvas_text(canvas, part, style, full);
        else if (font_width(name, style) <= part.width || part.width > 3 * style.size)
            canvas_text(canvas, part, style, name);
    }
}

// The clusters from `first` up to `end`, under a title for each part.
static void draw_block(const Canvas *canvas, const ResultScene *result, size_t first, size_t end,
                       Rect area, float height)
{
    const Explanation *explanation = result->explanation;
    float radius = fminf(px(canvas, BADGE_RADIUS), 0.44F * height);
    float top = area.y + px(canvas, RESULT_HEADER_HEIGHT);
    for (size_t cluster = first; cluster < end; cluster++)
        canvas_badge(canvas,
                     (Point){roundf(area.x + radius),
                             roundf(top + height * ((float)(cluster - first) + 0.5F))},
                     radius, result_colour(canvas, cluster), cluster + 1);
    rect_cut_left(&area, 2 * radius);
    size_t parts = CLAMP((size_t)(area.width / px(canvas, NARROWEST_PART)), 1, part_count(result));
    rect_cut_left(&area, px(canvas, GAP));
    for (size_t part = 0; part < parts; part++) {
        Rect column = rect_column(area, part, parts, px(canvas, GAP));
        const Mix *mix = part < explanation->named
                             ? NULL
                             : &g_array_index(explanation->mixes, Mix, part - explanation->named);
        result_draw_header(canvas, &column, mix ? mix->column : "Most typical", "");
        for (size_t cluster = first; cluster < end; cluster++) {
            Rect line = rect_cut_top(&column, height);
            if (mix)
                draw_mix(canvas, mix, cluster, result->clustering->sizes[cluster], line);
            else
                draw_typical(canvas, result, cluster, line);
        }
    }
}

void result_draw_members(const Canvas *canvas, const ResultScene *result, Rect area)
{
    if (part_count(result) == 0)
        return;
    float room = area.height - px(canvas, RESULT_HEADER_HEIGHT);
    size_t most_lines = (size_t)fmaxf(room / px(canvas, SHORTEST_LINE), 1);
    size_t most_blocks = (size_t)fmaxf(area.width / px(canvas, NARROWEST_PART), 1);
    size_t count = MIN(result->described, most_lines * most_blocks);
    size_t blocks = (count + most_lines - 1) / most_lines;
    size_t lines = (count + blocks - 1) / blocks;
    float height = CLAMP(room / (float)lines, 1, px(canvas, TALLEST_LINE));
    for (size_t first = 0; first < count; first += lines)
        draw_block(canvas, result, first, MIN(first + lines, count),
                   rect_column(area, first / lines, blocks, px(canvas, GAP)), height);
}
