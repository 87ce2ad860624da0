#include "scene/panel/legend.h"

#include "util/text.h"

#include <math.h>

enum { TALLEST_BARS = 150, BARS_FOOT = 7, BARS_LABELS = 17 };
enum { HEADER_HEIGHT = 30, HEADER_LINE = 20, HEADER_TITLE = 80, KEY_LINES = 4, KEY_LIFT = 4 };
enum { TALLEST_ROW = 34, SHORTEST_FULL_ROW = 21, SHORTEST_ROW = 18, NOISE_ROW = 26 };
enum { NARROWEST_COLUMN = 66, GUTTER = 14, MOST_KEYED_IN_HEADER = 3 };

typedef struct {
    Rect header, key, entries, noise;
    size_t columns, rows; // no columns: too many clusters to list, so they stand as a bar chart
    float row_height;
} Layout;

static bool has_key(const Canvas *canvas, const ClusterList *clusters)
{
    return clusters->table->class_count > 0 && (clusters->class_counts || canvas->view.by_class);
}

// The classes' key stands beside the title if it fits there, and else under it.
static Rect lay_out_key(const Canvas *canvas, const Table *table, Rect header, Rect *area)
{
    float width = 0;
    for (size_t kind = 0; kind < MIN(table->class_count, MOST_KEYED_IN_HEADER); kind++)
        width += class_label_width(canvas, table, kind);
    if (table->class_count <= MOST_KEYED_IN_HEADER &&
        width <= header.width - px(canvas, HEADER_TITLE)) {
        header.x += px(canvas, GUTTER - 2);
        return rect_cut_right(&header, width);
    }
    Canvas measuring = {.theme = canvas->theme, .scale = canvas->scale};
    Rect key = rect_cut_top(area, class_key_draw(&measuring, table, *area, KEY_LINES));
    key.y -= px(canvas, KEY_LIFT);
    return key;
}

static void lay_out_entries(const Canvas *canvas, const ClusterList *clusters, Rect area,
                            Layout *layout)
{
    size_t k = clusters->k;
    size_t fit = (size_t)fmaxf(area.height / px(canvas, SHORTEST_ROW), 1);
    if (k > (size_t)(area.width / px(canvas, NARROWEST_COLUMN + GUTTER)) * fit) {
        layout->entries = rect_cut_top(&area, CLAMP(area.height, 0, px(canvas, TALLEST_BARS)));
        return;
    }
    bool crowded = k > 1 && (float)k * px(canvas, SHORTEST_FULL_ROW) > area.height + 1;
    layout->columns = crowded ? MAX((k + fit - 1) / fit, 2) : 1;
    layout->rows = (k + layout->columns - 1) / layout->columns;
    layout->row_height = fminf(area.height / (float)MAX(layout->rows, 1), px(canvas, TALLEST_ROW));
    layout->entries = rect_cut_top(&area, layout->row_height * (float)layout->rows);
}

static Layout lay_out(const Canvas *canvas, const ClusterList *clusters, Rect area, float tallest)
{
    Layout layout = {0};
    area.height = tallest;
    layout.header = rect_cut_top(&area, px(canvas, HEADER_HEIGHT));
    if (has_key(canvas, clusters))
        layout.key = lay_out_key(canvas, clusters->table, layout.header, &area);
    layout.noise = rect_cut_bottom(&area, clusters->noise > 0 ? px(canvas, NOISE_ROW) : 0);
    lay_out_entries(canvas, clusters, area, &layout);
    layout.noise.y = layout.entries.y + layout.entries.height;
    return layout;
}

static Rect entry_rect(const Canvas *canvas, const Layout *layout, size_t k, size_t index)
{
    if (layout->columns == 0) {
        Rect column = layout->entries;
        column.width /= (float)k;
        column.x += column.width * (float)index;
        return column;
    }
    size_t column = index / layout->rows;
    float gutter = px(canvas, GUTTER);
    float pitch = (layout->entries.width + gutter) / (float)layout->columns;
    return (Rect){layout->entries.x + pitch * (float)column,
                  layout->entries.y + layout->row_height * (float)(index % layout->rows),
                  pitch - gutter, layout->row_height};
}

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
    ShortText text = {""};
    size_t largest = largest_size(clusters);
    if (clusters->weights) {
        text = text_short("%.0f%%", 100 * clusters->weights[cluster]);
    } else if (clusters->sizes && strlen(text_count(largest).text) <= longest) {
        text = text_count(clusters->sizes[cluster]);
    } else if (clusters->sizes) {
        bool millions = largest >= 999500;
        double size = (double)clusters->sizes[cluster] / (millions ? 1e6 : 1e3);
        text = text_short("%s%s", text_number(size, size < 100 ? 2 : 3).text, millions ? "M" : "k");
    }
    return text;
}

static void draw_entry(const Canvas *canvas, const ClusterList *clusters, const Layout *layout,
                       size_t cluster)
{
    float opacity = opacity_of(canvas, clusters, cluster);
    Rect entry = entry_rect(canvas, layout, clusters->k, cluster);
    bool full = layout->columns == 1;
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

static void draw_noise(const Canvas *canvas, const ClusterList *clusters, Rect entry)
{
    draw_x(canvas->list, rect_middle(rect_cut_left(&entry, px(canvas, 24))), px(canvas, 4),
           canvas->theme->faint);
    rect_cut_left(&entry, px(canvas, 10));
    draw_textf(canvas->list, rect_anchor(entry, ALIGN_LEFT), canvas_body(canvas, ALIGN_LEFT),
               "Noise: %s row%s", text_count(clusters->noise).text, text_plural(clusters->noise));
}

// A column for each cluster, as tall as it is large, on a foot of its colour.
static void draw_bar_chart(const Canvas *canvas, const ClusterList *clusters, const Layout *layout)
{
    size_t largest = largest_size(clusters);
    for (size_t cluster = 0; cluster < clusters->k; cluster++) {
        Rect column = entry_rect(canvas, layout, clusters->k, cluster);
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

    Rect entries = layout->entries;
    Rect labels = rect_cut_bottom(&entries, px(canvas, BARS_LABELS - 3));
    draw_text(canvas->list, rect_anchor(labels, ALIGN_LEFT), canvas_note(canvas, ALIGN_LEFT), "1");
    draw_text(canvas->list, rect_anchor(labels, ALIGN_RIGHT), canvas_note(canvas, ALIGN_RIGHT),
              text_count(clusters->k).text);
    if (clusters->sizes)
        draw_textf(canvas->list, rect_middle(labels), canvas_note(canvas, ALIGN_CENTRE),
                   "largest: %s row%s", text_count(largest).text, text_plural(largest));
}

static void draw_header(const Canvas *canvas, const ClusterList *clusters, const Layout *layout)
{
    static const char *const notes[2][2] = {{"rows", "rows, and their classes"},
                                            {"weight", "weight, and classes"}};
    Rect line = layout->header;
    line.height = px(canvas, HEADER_LINE);
    bool key_in_line = has_key(canvas, clusters) && layout->key.y == line.y;
    canvas_header(canvas, line, "Clusters", canvas_note(canvas, ALIGN_RIGHT),
                  key_in_line ? ""
                              : notes[clusters->weights != NULL][clusters->class_counts != NULL]);
    if (has_key(canvas, clusters))
        class_key_draw(canvas, clusters->table, layout->key, KEY_LINES);
}

void cluster_list_draw(const Canvas *canvas, const ClusterList *clusters, Rect *area, float tallest)
{
    if (rect_is_empty(*area))
        return;
    Layout layout = lay_out(canvas, clusters, *area, tallest);
    draw_header(canvas, clusters, &layout);
    if (clusters->noise > 0)
        draw_noise(canvas, clusters, layout.noise);
    if (layout.columns == 0)
        draw_bar_chart(canvas, clusters, &layout);
    for (size_t cluster = 0; layout.columns > 0 && cluster < clusters->k; cluster++)
        draw_entry(canvas, clusters, &layout, cluster);
    rect_cut_top(area, layout.noise.y + layout.noise.height - area->y);
}

float cluster_list_height(const Canvas *canvas, const ClusterList *clusters, Rect area,
                          float tallest)
{
    Layout layout = lay_out(canvas, clusters, area, tallest);
    return ceilf(layout.noise.y + layout.noise.height - area.y);
}

size_t cluster_list_pick(const Canvas *canvas, const ClusterList *clusters, Rect area,
                         float tallest, Point point)
{
    Layout layout = lay_out(canvas, clusters, area, tallest);
    for (size_t cluster = 0; !rect_is_empty(area) && cluster < clusters->k; cluster++)
        if (rect_contains(entry_rect(canvas, &layout, clusters->k, cluster), point))
            return cluster + 1;
    return 0;
}
