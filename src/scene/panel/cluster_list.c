#include "scene/panel/legend.h"

#include "util/blocks.h"

#include <math.h>

enum { TALLEST_BARS = 150, BARS_FOOT = 7, BARS_LABELS = 17 };
enum { HEADER_HEIGHT = 30, HEADER_LINE = 20, HEADER_TITLE = 80, KEY_LINES = 4, KEY_LIFT = 4 };
enum { TALLEST_ROW = 34, SHORTEST_FULL_ROW = 21, SHORTEST_ROW = 18 };
enum { NARROWEST_COLUMN = 66, GUTTER = 14, MOST_KEYED_IN_HEADER = 3 };

static size_t largest_size(const ClusterList *clusters)
{
    size_t largest = 1;
    for (size_t i = 0; clusters->sizes && i < clusters->k; i++)
        largest = MAX(largest, clusters->sizes[i]);
    return largest;
}

static float opacity_of(const Canvas *canvas, const ClusterList *clusters, size_t cluster)
{
    size_t only = canvas->view.only_cluster;
    return only == 0 || only > clusters->k || only == cluster + 1 ? 1 : 0.3F;
}

// From left to right, or from the bottom up.
static void draw_mix(const Canvas *canvas, const ClusterList *clusters, size_t cluster, Rect bar,
                     bool upright)
{
    size_t classes = clusters->table->class_count;
    const uint32_t *counts = clusters->class_counts + cluster * classes;
    size_t total = 0;
    for (size_t kind = 0; kind < classes; kind++)
        total += counts[kind];

    float length = upright ? bar.height : bar.width;
    float filled = 0;
    size_t before = 0;
    for (size_t kind = 0; kind < classes && before < total; kind++) {
        Colour colour = theme_class(canvas->theme, kind);
        before += counts[kind];
        float step = roundf(length * (float)before / (float)total) - filled;
        filled += step;
        Rect part = upright ? rect_cut_bottom(&bar, step) : rect_cut_left(&bar, step);
        if (!upright && before < total && step > px(canvas, 4))
            part.width -= roundf(canvas->scale);
        draw_rect(canvas->list, part, 0,
                  colour_fade(colour, opacity_of(canvas, clusters, cluster)));
    }
}

// The bar shows the mix of classes, or else the size beside the largest.
static void draw_bar(const Canvas *canvas, const ClusterList *clusters, size_t cluster, Rect bar,
                     float opacity)
{
    bar = (Rect){roundf(bar.x), roundf(bar.y), roundf(bar.width), fmaxf(roundf(bar.height), 1)};
    draw_rect(canvas->list, bar, 0, canvas->theme->pane);
    if (clusters->sizes && clusters->class_counts) {
        draw_mix(canvas, clusters, cluster, bar, false);
    } else if (clusters->sizes || clusters->weights) {
        bar.width *= clusters->weights
                         ? (float)clusters->weights[cluster]
                         : (float)clusters->sizes[cluster] / (float)largest_size(clusters);
        draw_rect(canvas->list, bar, 0,
                  colour_fade(theme_cluster(canvas->theme, cluster), opacity));
    }
}

// Where the largest size needs more than `longest` characters, all are in thousands or millions.
static ShortText size_text(const ClusterList *clusters, size_t cluster, size_t longest)
{
    size_t largest = largest_size(clusters);
    if (clusters->weights)
        return text_short("%.0f%%", 100 * clusters->weights[cluster]);
    if (!clusters->sizes)
        return (ShortText){""};
    if (strlen(text_count(largest).text) <= longest)
        return text_count(clusters->sizes[cluster]);
    bool millions = largest >= 999500;
    double size = (double)clusters->sizes[cluster] / (millions ? 1e6 : 1e3);
    return text_short("%s%s", text_number(size, size < 100 ? 2 : 3).text, millions ? "M" : "k");
}

// A `full` one has the list's whole width.
static void draw_entry(const Canvas *canvas, const ClusterList *clusters, size_t cluster,
                       Rect entry, bool full)
{
    canvas_offer(canvas, entry, cluster);
    float opacity = opacity_of(canvas, clusters, cluster);
    TextStyle style = canvas_body(canvas, full ? ALIGN_RIGHT : ALIGN_LEFT);
    style.size = fminf(style.size, (full ? 0.68F : 0.64F) * entry.height);
    style.colour = colour_fade(style.colour, opacity);

    float radius = fminf(0.46F * entry.height, px(canvas, 12));
    canvas_badge(canvas, rect_middle(rect_cut_left(&entry, 2 * radius)), radius,
                 colour_fade(theme_cluster(canvas->theme, cluster), opacity), cluster + 1);
    rect_cut_left(&entry, px(canvas, 5));

    Rect bar;
    if (full) {
        float digits = (float)MAX(strlen(text_count(clusters->table->values.rows).text), 3);
        bar = rect_cut_right(&entry, entry.width - px(canvas, 12 + 9 * digits));
        rect_cut_left(&bar, px(canvas, 14));
        rect_cut_top(&bar, (bar.height - style.size) / 2);
        bar.height = style.size;
    } else {
        bar = rect_cut_bottom(&entry, 0.3F * entry.height);
        bar.height *= 0.6F;
    }
    draw_bar(canvas, clusters, cluster, bar, opacity);
    draw_text(canvas->list, rect_anchor(entry, style.align), style,
              size_text(clusters, cluster, (size_t)(entry.width / (0.55F * style.size))).text);
}

// In as many columns as they need, of which `fit` rows have room. Returns their height.
static float draw_entries(const Canvas *canvas, const ClusterList *clusters, Rect area, size_t fit)
{
    size_t k = clusters->k;
    bool crowded = k > 1 && (float)k * px(canvas, SHORTEST_FULL_ROW) > area.height + 1;
    size_t columns = crowded ? MAX(blocks_needed(k, fit), 2) : 1;
    size_t rows = blocks_needed(k, columns);
    area.height = fminf(area.height, (float)rows * px(canvas, TALLEST_ROW));
    for (size_t cluster = 0; cluster < k; cluster++) {
        Rect column = rect_column(area, cluster / rows, columns, px(canvas, GUTTER));
        draw_entry(canvas, clusters, cluster, rect_row(column, cluster % rows, rows, 0), !crowded);
    }
    return area.height;
}

// A column for each cluster, as tall as it is large, on a foot of its colour. Returns their height.
static float draw_bar_chart(const Canvas *canvas, const ClusterList *clusters, Rect area)
{
    float height = area.height = CLAMP(area.height, 0, px(canvas, TALLEST_BARS));
    size_t largest = largest_size(clusters);
    for (size_t cluster = 0; cluster < clusters->k; cluster++) {
        Rect column = rect_column(area, cluster, clusters->k, 0);
        canvas_offer(canvas, column, cluster);
        Colour colour = colour_fade(theme_cluster(canvas->theme, cluster),
                                    opacity_of(canvas, clusters, cluster));
        column.width *= column.width > 3 ? 0.8F : 1;
        rect_cut_bottom(&column, px(canvas, BARS_LABELS));
        Rect foot = rect_cut_bottom(&column, px(canvas, BARS_FOOT));
        rect_cut_top(&foot, px(canvas, 2));
        draw_rect(canvas->list, foot, 0, colour);
        if (!clusters->sizes)
            continue;
        column = rect_cut_bottom(&column,
                                 column.height * (float)clusters->sizes[cluster] / (float)largest);
        if (clusters->class_counts)
            draw_mix(canvas, clusters, cluster, column, true);
        else
            draw_rect(canvas->list, column, 0, colour);
    }

    Rect labels = rect_cut_bottom(&area, px(canvas, BARS_LABELS - 3));
    draw_text(canvas->list, rect_anchor(labels, ALIGN_LEFT), canvas_note(canvas, ALIGN_LEFT), "1");
    draw_text(canvas->list, rect_anchor(labels, ALIGN_RIGHT), canvas_note(canvas, ALIGN_RIGHT),
              text_count(clusters->k).text);
    if (clusters->sizes)
        draw_textf(canvas->list, rect_middle(labels), canvas_note(canvas, ALIGN_CENTRE),
                   "largest: %s", text_counted(largest, "row").text);
    return height;
}

// The classes' key stands beside the title if it fits there, and else under it.
static void draw_header(const Canvas *canvas, const ClusterList *clusters, Rect *area)
{
    static const char *const notes[2][2] = {{"rows", "rows, and their classes"},
                                            {"weight", "weight, and classes"}};
    const Table *table = clusters->table;
    Rect line = rect_cut_top(area, px(canvas, HEADER_HEIGHT));
    line.height = px(canvas, HEADER_LINE);
    bool keyed = table->class_count > 0 && (clusters->class_counts || canvas->view.by_class);
    float width = 0;
    for (size_t kind = 0; kind < MIN(table->class_count, MOST_KEYED_IN_HEADER); kind++)
        width += class_label_width(canvas, table, kind);
    bool beside = keyed && table->class_count <= MOST_KEYED_IN_HEADER &&
                  width <= line.width - px(canvas, HEADER_TITLE);

    canvas_header(canvas, line, "Clusters", canvas_note(canvas, ALIGN_RIGHT),
                  beside ? "" : notes[clusters->weights != NULL][clusters->class_counts != NULL]);
    line.x += px(canvas, GUTTER - 2);
    Rect below = {area->x, area->y - px(canvas, KEY_LIFT), area->width, area->height};
    if (beside)
        class_key_draw(canvas, table, rect_cut_right(&line, width), KEY_LINES);
    else if (keyed)
        rect_cut_top(area, class_key_draw(canvas, table, below, KEY_LINES));
}

void cluster_list_draw(const Canvas *canvas, const ClusterList *clusters, Rect *area, float tallest)
{
    if (rect_is_empty(*area))
        return;
    Rect room = {area->x, area->y, area->width, tallest};
    draw_header(canvas, clusters, &room);
    size_t rows = (size_t)fmaxf(room.height / px(canvas, SHORTEST_ROW), 1);
    size_t columns = (size_t)(room.width / px(canvas, NARROWEST_COLUMN + GUTTER));
    float height = clusters->k <= rows * columns ? draw_entries(canvas, clusters, room, rows)
                                                 : draw_bar_chart(canvas, clusters, room);
    rect_cut_top(area, ceilf(room.y + height - area->y));
}
