#include "scene/panel/tooltip.h"

#include "method/profile.h"
#include "util/keyed.h"

#include <math.h>

enum { LINE = 19, RULE = 9, PADDING = 11, COLUMN_GAP = 22, WIDEST_CELL = 170 };
enum { REACH = 9, OFFSET = 20 };
enum { MOST_FEATURES = 12, MOST_CLASSES = 5, VALUE_DIGITS = 12, MEAN_DIGITS = 4 };

void tooltip_add(Tooltip *tooltip, const char *name, const char *value)
{
    g_assert(tooltip->lines < MOST_TOOLTIP_LINES);
    tooltip->names[tooltip->lines] = canvas_printf(tooltip->canvas, "%s", name);
    tooltip->values[tooltip->lines++] = canvas_printf(tooltip->canvas, "%s", value);
}

// Under a rule.
static void add_features(Tooltip *tooltip, const Dataset *dataset, const double *values, int digits)
{
    tooltip->lines++;
    size_t features = dataset->values.columns;
    size_t shown = features <= MOST_FEATURES + 1 ? features : MOST_FEATURES;
    for (size_t i = 0; i < shown; i++)
        tooltip_add(tooltip, dataset_feature_name(dataset, i),
                    isnan(values[i]) ? "missing" : text_number(values[i], digits).text);
    if (shown < features)
        tooltip_add(tooltip, "more features", text_count(features - shown).text);
}

// Beside the pointer, on whichever side has room.
static Rect place(const Canvas *canvas, Point pointer, float width, float height)
{
    Rect bounds = rect_inset(canvas_bounds(canvas), px(canvas, 8));
    float offset = px(canvas, OFFSET);
    bool fits_right = pointer.x + offset + width <= bounds.x + bounds.width;
    float y = fminf(pointer.y - offset, bounds.y + bounds.height - height);
    return (Rect){fits_right ? pointer.x + offset : pointer.x - offset - width, fmaxf(y, bounds.y),
                  width, height};
}

void tooltip_draw(const Tooltip *tooltip, Point beside)
{
    const Canvas *canvas = tooltip->canvas;
    TextStyle name = canvas_note(canvas, ALIGN_LEFT);
    TextStyle value = canvas_note(canvas, ALIGN_RIGHT);
    TextStyle title = canvas_strong(canvas, ALIGN_LEFT);
    name.max_width = value.max_width = px(canvas, WIDEST_CELL);
    name.keeps_end = value.keeps_end = true;
    title.max_width = 2 * name.max_width;
    value.colour = title.colour;

    float width = font_width(tooltip->title, title) + px(canvas, LINE);
    float height = px(canvas, LINE + 4);
    for (size_t i = 0; i < tooltip->lines; i++) {
        height += px(canvas, tooltip->names[i] ? LINE : RULE);
        if (tooltip->names[i])
            width = fmaxf(width, font_width(tooltip->names[i], name) + px(canvas, COLUMN_GAP) +
                                     font_width(tooltip->values[i], value));
    }

    float padding = px(canvas, PADDING);
    Rect rect = place(canvas, beside, width + 2 * padding, height + 2 * padding);
    canvas_card(canvas, rect);
    rect = rect_inset(rect, padding);
    Point at = rect_anchor(rect_cut_top(&rect, px(canvas, LINE)), ALIGN_LEFT);
    draw_disc(canvas->list, (Point){at.x + px(canvas, 6), at.y}, px(canvas, 6), tooltip->colour);
    draw_text(canvas->list, (Point){at.x + px(canvas, LINE), at.y}, title, tooltip->title);
    rect_cut_top(&rect, px(canvas, 4));
    for (size_t i = 0; i < tooltip->lines; i++) {
        Rect line = rect_cut_top(&rect, px(canvas, tooltip->names[i] ? LINE : RULE));
        if (!tooltip->names[i]) {
            canvas_rule(canvas, rect_anchor(line, ALIGN_LEFT), line.width, canvas->theme->grid);
            continue;
        }
        draw_text(canvas->list, rect_anchor(line, ALIGN_LEFT), name, tooltip->names[i]);
        draw_text(canvas->list, rect_anchor(line, ALIGN_RIGHT), value, tooltip->values[i]);
    }
}

bool tooltip_pick_row(const Canvas *canvas, const Viewport *viewport, Point pointer, size_t *row)
{
    return viewport_pick_row(viewport, pointer, px(canvas, REACH), row);
}

Tooltip tooltip_of_row(const Canvas *canvas, const Plot *plot, size_t row,
                       const Clustering *clustering, const size_t *numbers)
{
    const Dataset *dataset = plot->space->dataset;
    const Table *table = dataset->table;
    size_t table_row = dataset_table_row(dataset, row);
    Tooltip tooltip = {canvas, canvas_printf(canvas, "Row %s", text_count(table_row + 1).text),
                       .colour = canvas->theme->faint};
    if (table->row_names) {
        g_autoptr(GString) name = g_string_new(NULL);
        table_append_row_name(table, table_row, name);
        tooltip_add(&tooltip, "name", name->str);
    }
    if (dataset->classes)
        tooltip_add(&tooltip, table->label_name,
                    dataset->classes[row] == NO_CLASS ? "none"
                                                      : table->class_names[dataset->classes[row]]);
    if (clustering && clustering->labels[row] < clustering->k) {
        size_t cluster = numbers ? numbers[clustering->labels[row]] : clustering->labels[row];
        tooltip.colour = theme_cluster(canvas->theme, cluster);
        tooltip_add(&tooltip, "cluster", text_count(cluster + 1).text);
    } else if (clustering) {
        tooltip_add(&tooltip, "cluster", "noise");
    }
    return tooltip;
}

void tooltip_draw_row(Tooltip *tooltip, const Viewport *viewport, size_t row, Point beside)
{
    const Canvas *canvas = tooltip->canvas;
    const Dataset *dataset = viewport->plot->space->dataset;
    // From the table, where a cell that was filled in is still missing.
    const double *cells = matrix_row(dataset->table->values, dataset_table_row(dataset, row));
    double values[MOST_FEATURES + 1];
    for (size_t i = 0; i < MIN(dataset->values.columns, G_N_ELEMENTS(values)); i++)
        values[i] = cells[dataset->features[i]];
    add_features(tooltip, dataset, values, VALUE_DIGITS);
    draw_ring(canvas->list, viewport_row(viewport, row), px(canvas, REACH), px(canvas, 1.6F),
              canvas->theme->ink);
    tooltip_draw(tooltip, beside);
}

// The largest classes first.
static void add_class_mix(Tooltip *tooltip, const Table *table, const uint32_t *counts)
{
    g_autofree Keyed *ranked = g_new(Keyed, table->class_count);
    double total = 0;
    for (uint32_t kind = 0; kind < table->class_count; kind++) {
        ranked[kind] = (Keyed){-(double)counts[kind], kind};
        total += counts[kind];
    }
    keyed_rank(ranked, table->class_count);
    for (size_t i = 0; i < MIN(table->class_count, MOST_CLASSES) && ranked[i].value < 0; i++) {
        size_t kind = ranked[i].index;
        tooltip_add(
            tooltip,
            canvas_printf(tooltip->canvas, "%s %s", table->label_name, table->class_names[kind]),
            text_short("%s · %.0f%%", text_count(counts[kind]).text, 100.0 * counts[kind] / total)
                .text);
    }
}

void tooltip_cluster(const Canvas *canvas, const Space *space, Point pointer,
                     const Clustering *clustering, size_t cluster)
{
    const Table *table = space->dataset->table;
    Tooltip tooltip = {canvas, canvas_printf(canvas, "Cluster %zu", cluster + 1),
                       .colour = theme_cluster(canvas->theme, cluster)};
    if (clustering)
        tooltip_add(&tooltip, "rows", text_count(clustering->sizes[cluster]).text);
    if (clustering && clustering->class_counts)
        add_class_mix(&tooltip, table, clustering->class_counts + cluster * table->class_count);
    if (clustering && clustering->sizes[cluster] > 0) {
        g_auto(Matrix) means = profile_means(space, clustering);
        add_features(&tooltip, space->dataset, matrix_row(means, cluster), MEAN_DIGITS);
    }
    tooltip.lines++; // a rule
    tooltip_add(&tooltip, "Drag it to ask what if", "");
    tooltip_draw(&tooltip, pointer);
}
