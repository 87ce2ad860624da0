#include "scene/panel/cluster_list.h"

#include "scene/panel/class_key.h"
#include "util/text.h"

#include <math.h>

enum { TALLEST_SKYLINE = 150, SKYLINE_FOOT = 7, SKYLINE_LABELS = 17 };
enum { HEADER_HEIGHT = 30, KEY_LINES = 4, KEY_LIFT = 4 };
enum { TALLEST_ROW = 32, SHORTEST_FULL_ROW = 19, SHORTEST_ROW = 16, MOST_COLUMNS = 3, GUTTER = 14 };

typedef struct {
    Rect header, key, entries;
    size_t columns, rows; // no columns: too many clusters to list, so they stand as a bar chart
    float row_height;
} Layout;

// Two classes are shown as two tints of each cluster's colour. More need colours of their own.
static bool uses_class_colours(const ClusterList *clusters)
{
    return clusters->table->class_count > (clusters->view->by_class ? 0 : 2);
}

static Layout lay_out(const Canvas *canvas, const ClusterList *clusters, Rect area, float tallest)
{
    Layout layout = {.columns = 1};
    area.height = tallest;
    layout.header = rect_cut_top(&area, px(canvas, HEADER_HEIGHT));
    if (uses_class_colours(clusters)) {
        Canvas measuring = {.theme = canvas->theme, .scale = canvas->scale};
        layout.key =
            rect_cut_top(&area, class_key_draw(&measuring, clusters->table, area, KEY_LINES));
        layout.key.y -= px(canvas, KEY_LIFT);
    }

    size_t k = clusters->k;
    size_t fit = (size_t)fmaxf(area.height / px(canvas, SHORTEST_ROW), 1);
    if (k > MOST_COLUMNS * fit) {
        layout.columns = 0;
        layout.entries = rect_cut_top(&area, fminf(area.height, px(canvas, TALLEST_SKYLINE)));
        return layout;
    }
    if (k > 1 && (float)k * px(canvas, SHORTEST_FULL_ROW) > area.height)
        layout.columns = MAX((k + fit - 1) / fit, 2);
    layout.rows = (k + layout.columns - 1) / layout.columns;
    layout.row_height = fminf(area.height / (float)layout.rows, px(canvas, TALLEST_ROW));
    layout.entries = rect_cut_top(&area, layout.row_height * (float)layout.rows);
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

static float opacity_of(const ClusterList *clusters, size_t cluster)
{
    size_t only = clusters->view->only_cluster;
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
        Colour colour = uses_class_colours(clusters)
                            ? theme_class(canvas->theme, kind)
                            : colour_mix(theme_cluster(canvas->theme, cluster),
                                         canvas->theme->background, kind == 0 ? 0 : 0.68F);
        before += counts[kind];
        float step = roundf(length * (float)before / (float)total) - filled;
        filled += step;
        Rect part = upright ? rect_cut_bottom(&bar, step) : rect_cut_left(&bar, step);
        if (!upright && before < total && step > px(canvas, 4))
            part.width -= roundf(canvas->scale);
        draw_rect(canvas->list, part, 0, colour_fade(colour, opacity_of(clusters, cluster)));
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
    } else if (clusters->sizes) {
        bar.width *= (float)clusters->sizes[cluster] / (float)largest_size(clusters);
        draw_rect(canvas->list, bar, 0,
                  colour_fade(theme_cluster(canvas->theme, cluster), opacity));
    }
}

// A size in at most `longest` characters.
static ShortText size_text(size_t size, size_t longest)
{
    ShortText text = text_count(size);
    if (strlen(text.text) > longest && size >= 999500)
        g_snprintf(text.text, sizeof text.text, "%sM", text_number((double)size / 1e6, 2).text);
    else if (strlen(text.text) > longest)
        g_snprintf(text.text, sizeof text.text, "%sk", text_number((double)size / 1e3, 2).text);
    return text;
}

static void draw_entry(const Canvas *canvas, const ClusterList *clusters, const Layout *layout,
                       size_t cluster)
{
    float opacity = opacity_of(clusters, cluster);
    Rect entry = entry_rect(canvas, layout, clusters->k, cluster);
    bool full = layout->columns == 1;
    TextStyle style = canvas_body(canvas, ALIGN_LEFT);
    style.size = fminf(style.size, 0.68F * entry.height);
    style.size = fminf(style.size, entry.width / 5.6F);
    style.colour = colour_fade(style.colour, opacity);

    Rect bar;
    if (full) {
        float digits = (float)strlen(text_count(clusters->table->values.rows).text);
        bar = rect_cut_right(&entry, entry.width - px(canvas, 70 + 8 * digits));
        rect_cut_left(&bar, px(canvas, 16));
        rect_cut_top(&bar, (bar.height - style.size) / 2);
        bar.height = 0.94F * style.size;
    } else {
        bar = rect_cut_bottom(&entry, 0.26F * entry.height);
        bar.height *= 0.6F;
    }
    draw_bar(canvas, clusters, cluster, bar, opacity);

    float radius = (full ? 0.5F : 0.38F) * style.size;
    Point at = rect_anchor(entry, ALIGN_LEFT);
    draw_disc(canvas->list, (Point){at.x + radius, at.y}, radius,
              colour_fade(theme_cluster(canvas->theme, cluster), opacity));
    draw_textf(canvas->list, (Point){at.x + (full ? 3.4F : 2.7F) * radius, at.y}, style, "%zu",
               cluster + 1);
    style.align = ALIGN_RIGHT;
    style.colour = full ? style.colour : colour_fade(canvas->theme->muted, opacity);
    if (clusters->sizes)
        draw_text(
            canvas->list, rect_anchor(entry, ALIGN_RIGHT), style,
            size_text(clusters->sizes[cluster], full ? 12 : 9 - 3 * layout->columns / 2).text);
}

// A column for each cluster, as tall as it is large, on a foot of its colour.
static void draw_skyline(const Canvas *canvas, const ClusterList *clusters, const Layout *layout)
{
    size_t largest = largest_size(clusters);
    for (size_t cluster = 0; cluster < clusters->k; cluster++) {
        Rect column = entry_rect(canvas, layout, clusters->k, cluster);
        Colour colour =
            colour_fade(theme_cluster(canvas->theme, cluster), opacity_of(clusters, cluster));
        column.width *= column.width > 3 ? 0.8F : 1;
        rect_cut_bottom(&column, px(canvas, SKYLINE_LABELS));
        Rect foot = rect_cut_bottom(&column, px(canvas, SKYLINE_FOOT));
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
    Rect labels = rect_cut_bottom(&entries, px(canvas, SKYLINE_LABELS - 3));
    draw_text(canvas->list, rect_anchor(labels, ALIGN_LEFT), canvas_note(canvas, ALIGN_LEFT), "1");
    draw_text(canvas->list, rect_anchor(labels, ALIGN_RIGHT), canvas_note(canvas, ALIGN_RIGHT),
              text_count(clusters->k).text);
    if (clusters->sizes)
        draw_textf(canvas->list, rect_middle(labels), canvas_note(canvas, ALIGN_CENTRE),
                   "largest: %s row%s", text_count(largest).text, text_plural(largest));
}

static void draw_header(const Canvas *canvas, const ClusterList *clusters, Rect header)
{
    const Table *table = clusters->table;
    header.height = px(canvas, 20);
    draw_text(canvas->list, rect_anchor(header, ALIGN_LEFT), canvas_strong(canvas, ALIGN_LEFT),
              "Clusters");

    TextStyle style = canvas_note(canvas, ALIGN_RIGHT);
    style.max_width = header.width - px(canvas, 76);
    Point at = rect_anchor(header, ALIGN_RIGHT);
    if (table->class_count == 0) {
        draw_text(canvas->list, at, style, "rows in each");
    } else if (table->class_count == 2 && !uses_class_colours(clusters)) {
        g_autofree char *pair =
            g_strdup_printf("%s | %s", table->class_names[0], table->class_names[1]);
        bool brief = font_width(pair, style) < style.max_width / 2;
        draw_textf(canvas->list, at, style, "%s%s", brief ? "share of class " : "", pair);
    } else {
        draw_text(canvas->list, at, style, "share of each class");
    }
}

void cluster_list_draw(const Canvas *canvas, const ClusterList *clusters, Rect *area, float tallest)
{
    if (rect_is_empty(*area))
        return;
    Layout layout = lay_out(canvas, clusters, *area, tallest);
    draw_header(canvas, clusters, layout.header);
    if (uses_class_colours(clusters))
        class_key_draw(canvas, clusters->table, layout.key, KEY_LINES);
    if (layout.columns == 0)
        draw_skyline(canvas, clusters, &layout);
    for (size_t cluster = 0; layout.columns > 0 && cluster < clusters->k; cluster++)
        draw_entry(canvas, clusters, &layout, cluster);
    rect_cut_top(area, layout.entries.y + layout.entries.height - area->y);
}

float cluster_list_height(const Canvas *canvas, const ClusterList *clusters, Rect area,
                          float tallest)
{
    Layout layout = lay_out(canvas, clusters, area, tallest);
    return ceilf(layout.entries.y + layout.entries.height - area.y);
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
