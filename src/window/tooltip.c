#include "window/tooltip.h"

#include "method/scores/scores.h"
#include "window/widgets.h"

#include <math.h>

enum {
    REACH = 9,
    LINE = 19,
    PADDING = 11,
    OFFSET = 20,
    COLUMN_GAP = 22,
    WIDEST_CELL = 170,
    RULE = 9
};
enum { MOST_FEATURES = 12, MOST_CLASSES = 5, VALUE_DIGITS = 12, MEAN_DIGITS = 4 };

// A title and lines of two cells. A line with no name is a rule.
typedef struct {
    char *title;
    Colour colour;
    GPtrArray *cells;
} Card;

static void add_line(Card *card, const char *name, const char *value)
{
    g_ptr_array_add(card->cells, g_strdup(name));
    g_ptr_array_add(card->cells, g_strdup(value));
}

static void add_features(Card *card, const Dataset *dataset, const double *values, int digits)
{
    size_t features = dataset->values.columns;
    size_t shown = features <= MOST_FEATURES + 1 ? features : MOST_FEATURES;
    for (size_t i = 0; i < shown; i++)
        add_line(card, dataset_feature_name(dataset, i),
                 isnan(values[i]) ? "missing" : text_number(values[i], digits).text);
    if (shown < features)
        add_line(card, "more features", text_count(features - shown).text);
}

// Beside the pointer, on whichever side has room.
static Rect place(const Stage *stage, Point pointer, float width, float height)
{
    Rect bounds = rect_inset(stage_bounds(stage), px(stage, 8));
    float offset = px(stage, OFFSET);
    bool fits_right = pointer.x + offset + width <= bounds.x + bounds.width;
    float y = fminf(pointer.y - offset, bounds.y + bounds.height - height);
    return (Rect){fits_right ? pointer.x + offset : pointer.x - offset - width, fmaxf(y, bounds.y),
                  width, height};
}

// Draws the card and frees what it holds.
static void finish(const Stage *stage, Card *card, Point pointer)
{
    TextStyle name = stage_note(stage, ALIGN_LEFT);
    TextStyle value = stage_note(stage, ALIGN_RIGHT);
    TextStyle title = stage_strong(stage, ALIGN_LEFT);
    name.max_width = value.max_width = px(stage, WIDEST_CELL);
    name.keeps_end = value.keeps_end = true;
    title.max_width = 2 * name.max_width;
    value.colour = title.colour;

    char **cells = (char **)card->cells->pdata;
    float width = font_width(card->title, title) + px(stage, LINE);
    float height = px(stage, LINE + 4);
    for (guint i = 0; i < card->cells->len; i += 2) {
        height += px(stage, cells[i] ? LINE : RULE);
        if (cells[i])
            width = fmaxf(width, font_width(cells[i], name) + px(stage, COLUMN_GAP) +
                                     font_width(cells[i + 1], value));
    }

    float padding = px(stage, PADDING);
    Rect rect = place(stage, pointer, width + 2 * padding, height + 2 * padding);
    widget_card(stage, rect);
    rect = rect_inset(rect, padding);
    Point at = rect_anchor(rect_cut_top(&rect, px(stage, LINE)), ALIGN_LEFT);
    draw_disc(stage->list, (Point){at.x + px(stage, 6), at.y}, px(stage, 6), card->colour);
    draw_text(stage->list, (Point){at.x + px(stage, LINE), at.y}, title, card->title);
    rect_cut_top(&rect, px(stage, 4));
    for (guint i = 0; i < card->cells->len; i += 2) {
        Rect line = rect_cut_top(&rect, px(stage, cells[i] ? LINE : RULE));
        if (!cells[i]) {
            stage_rule(stage, rect_anchor(line, ALIGN_LEFT), line.width, stage->theme->grid);
            continue;
        }
        draw_text(stage->list, rect_anchor(line, ALIGN_LEFT), name, cells[i]);
        draw_text(stage->list, rect_anchor(line, ALIGN_RIGHT), value, cells[i + 1]);
    }
    g_free(card->title);
    g_ptr_array_unref(card->cells);
}

void tooltip_row(const Stage *stage, const Lens *lens, Point pointer, const uint32_t *labels)
{
    size_t row = 0;
    if (!lens_pick_row(lens, pointer, px(stage, REACH), &row))
        return;
    const Dataset *dataset = lens->plot->space->dataset;
    const Table *table = dataset->table;
    size_t table_row = dataset_table_row(dataset, row);
    Card card = {g_strdup_printf("Row %s", text_count(table_row + 1).text),
                 labels ? theme_cluster(stage->theme, labels[row]) : stage->theme->faint,
                 g_ptr_array_new_with_free_func(g_free)};
    if (table->row_names) {
        g_autoptr(GString) name = g_string_new(NULL);
        table_append_row_name(table, table_row, name);
        add_line(&card, "name", name->str);
    }
    if (dataset->classes)
        add_line(&card, table->label_name,
                 dataset->classes[row] == NO_CLASS ? "none"
                                                   : table->class_names[dataset->classes[row]]);
    if (labels)
        add_line(&card, "cluster", text_count(labels[row] + 1).text);
    add_line(&card, NULL, NULL);

    // From the table, where a cell that was filled in is still missing.
    double values[MOST_FEATURES + 1];
    for (size_t i = 0; i < MIN(dataset->values.columns, G_N_ELEMENTS(values)); i++)
        values[i] = matrix_row(table->values, table_row)[dataset->features[i]];
    add_features(&card, dataset, values, VALUE_DIGITS);

    draw_ring(stage->list, lens_project(lens, plot_row_spot(lens->plot, row)), px(stage, REACH),
              px(stage, 1.6F), stage->theme->ink);
    finish(stage, &card, pointer);
}

// The largest classes first.
static void add_class_mix(Card *card, const Table *table, const uint32_t *counts)
{
    g_autofree uint32_t *left = g_memdup2(counts, table->class_count * sizeof *counts);
    size_t total = 0;
    for (size_t kind = 0; kind < table->class_count; kind++)
        total += counts[kind];
    for (size_t line = 0; line < MOST_CLASSES; line++) {
        size_t largest = 0;
        for (size_t kind = 1; kind < table->class_count; kind++)
            largest = left[kind] > left[largest] ? kind : largest;
        if (left[largest] == 0)
            return;
        g_autofree char *name =
            g_strconcat(table->label_name, " ", table->class_names[largest], NULL);
        g_autofree char *share = g_strdup_printf("%s · %.0f%%", text_count(left[largest]).text,
                                                 100.0 * left[largest] / (double)total);
        add_line(card, name, share);
        left[largest] = 0;
    }
}

void tooltip_cluster(const Stage *stage, const Lens *lens, Point pointer,
                     const Iteration *iteration, size_t cluster, const uint32_t *labels)
{
    const Dataset *dataset = lens->plot->space->dataset;
    Card card = {g_strdup_printf("Cluster %zu", cluster + 1), theme_cluster(stage->theme, cluster),
                 g_ptr_array_new_with_free_func(g_free)};
    if (labels)
        add_line(&card, "rows", text_count(iteration->sizes[cluster]).text);
    if (labels && iteration->class_counts)
        add_class_mix(&card, dataset->table,
                      iteration->class_counts + cluster * dataset->table->class_count);
    if (labels && iteration->sizes[cluster] > 0) {
        size_t features = dataset->values.columns;
        g_autofree double *means = g_new(double, iteration->from.rows *features);
        cluster_means(dataset->values, labels, iteration->from.rows, means);
        add_line(&card, NULL, NULL);
        add_features(&card, dataset, means + cluster * features, MEAN_DIGITS);
    }
    add_line(&card, NULL, NULL);
    add_line(&card, "Drag it to ask what if", "");
    finish(stage, &card, pointer);
}
